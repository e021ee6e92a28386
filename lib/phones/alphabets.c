#include "phones/alphabets.h"

#include "base/memory.h"

/* With TIMIT's closures, Buckeye's nasalised vowels and BEEP's British ones. */
static const char ARPABET[] =
    " aa=ɑ ae=æ ah=ʌ ao=ɔ aw=aʊ ax=ə axr=ɚ ax-h=ə̥ ay=aɪ eh=ɛ er=ɝ ey=eɪ ih=ɪ ix=ɨ iy=i ow=oʊ oy=ɔɪ"
    " uh=ʊ uw=u ux=ʉ b=b ch=tʃ d=d dh=ð dx=ɾ el=l̩ em=m̩ en=n̩ eng=ŋ̍ f=f g=ɡ h=h hh=h hv=ɦ jh=dʒ k=k"
    " l=l m=m n=n ng=ŋ nx=ɾ̃ p=p q=ʔ r=ɹ s=s sh=ʃ t=t th=θ v=v w=w wh=ʍ y=j z=z zh=ʒ"
    " bcl=b̚ dcl=d̚ gcl=ɡ̚ kcl=k̚ pcl=p̚ tcl=t̚ tq=ʔ aan=ɑ̃ aen=æ̃ ahn=ʌ̃ aon=ɔ̃ awn=ãʊ ayn=ãɪ ehn=ɛ̃"
    " ern=ɝ̃ eyn=ẽɪ ihn=ɪ̃ iyn=ĩ own=õʊ oyn=ɔ̃ɪ uhn=ʊ̃ uwn=ũ oh=ɒ ia=ɪə ea=ɛə ua=ʊə ";

static const char GERMAN_SAMPA[] = " Q=ʔ C=ç a_I=aɪ O_I=ɔɪ ";
static const char CZECH_SAMPA[] = " P\\=r̝ Q\\=r̝̊ o_u=ou a_u=au e_u=eu ";

/* CELEX's English, German and Dutch. */
static const char DISC[] =
    " I=ɪ E=ɛ {=æ V=ʌ Q=ɒ U=ʊ @=ə i=iː #=ɑː $=ɔː u=uː 3=ɜː 1=eɪ 2=aɪ 4=ɔɪ 5=əʊ 6=aʊ 7=ɪə 8=ɛə 9=ʊə"
    " c=æ̃ q=ɑ̃ː 0=æ̃ː ~=ɒ̃ː ^=œ̃ː a=aː e=eː o=oː y=yː |=øː )=ɛː /=œ Y=ʏ &=a A=ɑ O=ɔ W=ai B=au X=ɔy"
    " !=iːː (=yːː *=œː <=ɒː K=ɛi L=œy M=ɑu }=ʉ p=p b=b t=t d=d k=k g=ɡ N=ŋ m=m n=n l=l r=r f=f v=v"
    " T=θ D=ð s=s z=z S=ʃ Z=ʒ j=j x=x G=ɣ h=h w=w J=tʃ _=dʒ +=pf ==ts C=ŋ̍ F=m̩ H=n̩ P=l̩ R=r ";

/* A final is one vowel, with its glides and nasal. Aligners write ü as v, and the vowels of si and
 * shi as ii and iii, or ix and iy. AISHELL doubles a vowel for the initial of a syllable that has
 * none. */
static const char PINYIN[] =
    " a=a o=o e=ɤ i=i u=u v=y ü=y ii=ɿ iii=ʅ ix=ʅ iy=ɿ iz=ʅ er=ɚ ai=ai ei=ei ao=au ou=ou ia=ja"
    " ie=je io=jo iao=jau iu=jou iou=jou ua=wa uo=wo uai=wai ui=wei uei=wei ue=ɥe ve=ɥe üe=ɥe va=ɥa"
    " an=an en=ən in=in un=wən vn=yn ün=yn ang=aŋ eng=əŋ ing=iŋ ong=ʊŋ ian=jɛn iang=jaŋ iong=jʊŋ"
    " uan=wan uen=wən uang=waŋ ueng=wəŋ van=ɥɛn üan=ɥɛn b=p p=pʰ m=m f=f d=t t=tʰ n=n l=l g=k k=kʰ"
    " h=x j=tɕ q=tɕʰ x=ɕ zh=ʈʂ ch=ʈʂʰ sh=ʂ r=ɻ z=ts c=tsʰ s=s y=j w=w ng=ŋ"
    " aa=ʔ ee=ʔ oo=ʔ uu=w vv=ɥ ";

static const char JYUTPING[] =
    " aa=aː a=ɐ e=ɛː i=iː o=ɔː u=uː oe=œː eo=ɵ yu=yː aai=aːi aau=aːu ai=ɐi au=ɐu ei=ei eu=ɛːu"
    " iu=iːu oi=ɔːi ou=ou ui=uːi eoi=ɵy aam=aːm aan=aːn aang=aːŋ aap=aːp aat=aːt aak=aːk am=ɐm"
    " an=ɐn ang=ɐŋ ap=ɐp at=ɐt ak=ɐk em=ɛːm eng=ɛːŋ ep=ɛːp ek=ɛːk im=iːm in=iːn ing=ɪŋ ip=iːp"
    " it=iːt ik=ɪk on=ɔːn ong=ɔːŋ ot=ɔːt ok=ɔːk un=uːn ung=ʊŋ ut=uːt uk=ʊk oeng=œːŋ oek=œːk"
    " eon=ɵn eot=ɵt yun=yːn yut=yːt b=p p=pʰ m=m f=f d=t t=tʰ n=n l=l g=k k=kʰ ng=ŋ h=h gw=kʷ"
    " kw=kʷʰ w=w z=ts c=tsʰ s=s j=j ";

/* Open JTalk writes devoiced vowels as capitals. The last row is the CSJ's. */
static const char JULIUS[] =
    " a=a i=i u=ɯ e=e o=o a:=aː i:=iː u:=ɯː e:=eː o:=oː A=ḁ I=i̥ U=ɯ̥ E=e̥ O=o̥ N=ɴ q=ʔ cl=ʔ k=k g=ɡ"
    " s=s z=z t=t d=d n=n h=h b=b p=p m=m y=j r=ɾ w=w f=ɸ v=v j=dʑ sh=ɕ ch=tɕ ts=ts ky=kʲ gy=ɡʲ"
    " ny=ɲ hy=ç by=bʲ py=pʲ my=mʲ ry=ɾʲ dy=dʲ ty=tʲ zy=ʑ kw=kʷ gw=ɡʷ"
    " aH=aː iH=iː uH=ɯː eH=eː oH=oː Q=ʔ F=ɸ c=ts sj=ɕ zj=ʑ cj=tɕ hj=ç kj=kʲ gj=ɡʲ nj=ɲ ";

/* A doubled vowel is stressed, and a doubled consonant is palatalised. */
static const char RUSSIAN[] =
    " aa=a ee=e ii=i oo=o uu=u yy=ɨ a=ɐ e=e i=ɪ u=ʊ y=ɨ ae=ə ay=ə ur=ʊ b=b bb=bʲ c=ts ch=tɕ d=d"
    " dd=dʲ f=f ff=fʲ g=ɡ gg=ɡʲ h=x hh=xʲ j=j k=k kk=kʲ l=ɫ ll=lʲ m=m mm=mʲ n=n nn=nʲ p=p pp=pʲ r=r"
    " rr=rʲ s=s ss=sʲ sh=ʂ sch=ɕː t=t tt=tʲ v=v vv=vʲ z=z zz=zʲ zh=ʐ ";

static const char MRPA[] =
    " uh=ʌ e=ɛ a=æ o=ɒ i=ɪ u=ʊ ii=iː uu=uː oo=ɔː aa=ɑː @@=ɜː @=ə ai=aɪ ei=eɪ oi=ɔɪ au=aʊ ou=əʊ"
    " e@=ɛə i@=ɪə u@=ʊə p=p t=t k=k b=b d=d g=ɡ s=s z=z sh=ʃ zh=ʒ f=f v=v th=θ dh=ð ch=tʃ jh=dʒ h=h"
    " m=m n=n ng=ŋ l=l y=j r=ɹ w=w ";

static const char GLOBALPHONE_FRENCH[] =
    " a=a AE=ɑ e=e E=ɛ i=i o=o O=ɔ u=u y=y EU=ø OE=œ AX=ə A~=ɑ̃ E~=ɛ̃ o~=ɔ̃ OE~=œ̃ B=b D=d F=f G=ɡ"
    " H=ɥ h=h J=j K=k L=l M=m N=n NG=ŋ NJ=ɲ P=p R=ʁ S=s SH=ʃ T=t V=v W=w Z=z ZH=ʒ ";

static const char GLOBALPHONE_GERMAN[] =
    " a=a al=aː ae=ɛ atu=ɐ e=ɛ el=eː etu=ə i=ɪ il=iː o=ɔ ol=oː oe=œ oel=øː u=ʊ ul=uː ue=ʏ uel=yː"
    " eU=ɔʏ ng=ŋ ";

/* A plus marks stress. */
static const char GLOBALPHONE_SPANISH[] = " a+=a e+=e i+=i o+=o u+=u V=β rf=ɾ ng=ŋ n~=ɲ ";

/* The vowels of Hillenbrand, Getty, Clark and Wheeler's /hVd/ words, as their files name them. */
static const char HILLENBRAND[] =
    " ae=æ ah=ɑ aw=ɔ eh=ɛ ei=e er=ɝ ih=ɪ iy=i oa=o oo=ʊ uh=ʌ uw=u h=h d=d ";

static const char CGN[] = " E+=ɛi Y+=œy A+=ɑu ";

static const char LIA[] =
    " aa=a ai=ɛ an=ɑ̃ au=o ee=ə ei=e eu=ø ii=i in=ɛ̃ oe=œ on=ɔ̃ oo=ɔ ou=u un=œ̃ uu=y bb=b ch=ʃ dd=d"
    " ff=f gg=ɡ gn=ɲ jj=ʒ kk=k ll=l mm=m ng=ŋ nn=n pp=p rr=ʁ ss=s tt=t uy=ɥ vv=v ww=w yy=j zz=z ";

/* The Prosodylab aligner spells out its digits and signs. */
static const char LEXIQUE[] =
    " a=a e=e E=ɛ i=i o=o O=ɔ u=u y=y °=ə ^=ə 3=ə 2=ø deux=ø 9=œ neuf=œ 5=ɛ̃ cinq=ɛ̃ 1=œ̃ un=œ̃ @=ɑ̃"
    " §=ɔ̃ to=ɔ̃ 8=ɥ huit=ɥ j=j w=w p=p b=b t=t d=d k=k g=ɡ f=f v=v s=s z=z S=ʃ Z=ʒ m=m n=n N=ɲ G=ŋ"
    " l=l R=ʁ x=x ";

const sst_phone_set sst_phone_sets[SST_ALPHABET_COUNT] = {
    [SST_ALPHABET_AUTO] = {"auto", "", "", SST_NOTATION_CLOSED, .any_case = false},
    [SST_ALPHABET_IPA] = {"ipa", "praat|trigraphs|mfa", "", SST_NOTATION_IPA, .any_case = false},
    [SST_ALPHABET_XSAMPA] = {"x-sampa", "xsampa|sampa|maus|sppas", "", SST_NOTATION_XSAMPA,
                             .rarity = 0.1},
    [SST_ALPHABET_ARPABET] = {"arpabet", "arpa|cmu|timit|buckeye|fave|beep", ARPABET,
                              .any_case = true, .rarity = 0.2},
    [SST_ALPHABET_GERMAN_SAMPA] = {"german-sampa", "kiel", GERMAN_SAMPA, SST_NOTATION_XSAMPA,
                                   .rarity = 2},
    [SST_ALPHABET_CZECH_SAMPA] = {"czech-sampa", "prague|prak", CZECH_SAMPA, SST_NOTATION_XSAMPA,
                                  .rarity = 0.5},
    [SST_ALPHABET_DISC] = {"disc", "celex", DISC, .rarity = 2.5},
    [SST_ALPHABET_PINYIN] = {"pinyin", "", PINYIN, .digits_are_tones = true, .rarity = 0.6},
    [SST_ALPHABET_JYUTPING] = {"jyutping", "", JYUTPING, .digits_are_tones = true, .rarity = 0.9},
    [SST_ALPHABET_JULIUS] = {"julius", "openjtalk", JULIUS, .rarity = 0.5},
    [SST_ALPHABET_RUSSIAN] = {"festival-russian", "", RUSSIAN, .rarity = 0.7},
    [SST_ALPHABET_MRPA] = {"mrpa", "", MRPA, .rarity = 0.8},
    [SST_ALPHABET_GLOBALPHONE_FRENCH] = {"globalphone-french", "", GLOBALPHONE_FRENCH,
                                         .rarity = 0.8},
    [SST_ALPHABET_LIA] = {"lia", "", LIA, .rarity = 0.9},
    [SST_ALPHABET_AMERICANIST] = {"americanist", "", " y=j ", SST_NOTATION_IPA, .rarity = 4.5},
    [SST_ALPHABET_IPA_TONES] = {"ipa-tones", "", "", SST_NOTATION_IPA, .digits_are_tones = true,
                                .rarity = 0.95},
    [SST_ALPHABET_XSAMPA_TONES] = {"x-sampa-tones", "", "", SST_NOTATION_XSAMPA,
                                   .digits_are_tones = true, .rarity = 0.99},
    [SST_ALPHABET_LEXIQUE] = {"lexique", "", LEXIQUE, .rarity = 3},
    [SST_ALPHABET_GLOBALPHONE_GERMAN] = {"globalphone-german", "", GLOBALPHONE_GERMAN,
                                         SST_NOTATION_XSAMPA, .rarity = 8},
    [SST_ALPHABET_GLOBALPHONE_SPANISH] = {"globalphone-spanish", "", GLOBALPHONE_SPANISH,
                                          SST_NOTATION_XSAMPA, .rarity = 8},
    [SST_ALPHABET_CGN] = {"cgn", "", CGN, SST_NOTATION_XSAMPA, .rarity = 2},
    [SST_ALPHABET_HILLENBRAND] = {"hillenbrand", "", HILLENBRAND, .rarity = 1},
};

bool sst_table_find(const char *table, sst_span key, sst_span *value) {
    char entry[12] = " ";
    if (key.length == 0 || key.length > sizeof entry - 3 || memchr(key.text, ' ', key.length))
        return false;
    memcpy(entry + 1, key.text, key.length);
    entry[key.length + 1] = '=';
    const char *found = strstr(table, entry);
    if (found)
        *value = (sst_span){found + key.length + 2, strcspn(found + key.length + 2, " ")};
    return found != NULL;
}

const char *sst_alphabet_name(sst_alphabet alphabet) {
    return (size_t)alphabet < SST_ALPHABET_COUNT ? sst_phone_sets[alphabet].name : NULL;
}

sst_status sst_alphabet_find(const char *name, sst_alphabet *alphabet) {
    if (!name || !alphabet)
        return SST_FAIL(SST_ERROR_ARGUMENT, "finding an alphabet needs a name and a place for it");
    sst_span wanted = sst_trimmed(name);
    for (size_t i = 0; i < SST_ALPHABET_COUNT; i++)
        if (sst_span_among(wanted, sst_phone_sets[i].name) ||
            sst_span_among(wanted, sst_phone_sets[i].other_names)) {
            *alphabet = (sst_alphabet)i;
            return SST_OK;
        }
    sst_fail(SST_ERROR_ARGUMENT, "there is no alphabet \"%.*s\"; choose from", SST_SHOWN(wanted));
    for (size_t i = 0; i < SST_ALPHABET_COUNT; i++)
        sst_fail(SST_ERROR_ARGUMENT, "%s%s %s", sst_error_message(), i ? "," : "",
                 sst_phone_sets[i].name);
    return SST_ERROR_ARGUMENT;
}
