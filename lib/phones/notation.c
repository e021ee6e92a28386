/* The notations that spell any IPA in ASCII, a letter or a mark at a time. */
#include "phones/alphabets.h"
#include "phones/ipa.h"

/* What follows Praat's backslash. */
static const char TRIGRAPHS[] =
    " ab=ɒ ae=æ as=ɑ at=ɐ ay=ɒ ct=ɔ e-=ɘ ef=ɛ ep=ɛ er=ɜ hs=ʊ i-=ɨ ic=ɪ id=ɿ ir=ʅ kb=ɞ mt=ɯ o-=ɵ"
    " o/=ø oe=œ Oe=ɶ rh=ɤ sr=ɚ sw=ə u-=ʉ vt=ʌ yc=ʏ a'=á a`=à a^=â a~=ã a\"=ä ao=å a;=ą e'=é e`=è"
    " e^=ê e\"=ë e;=ę e<=ě i'=í i`=ì i^=î i\"=ï o'=ó o`=ò o^=ô o~=õ o\"=ö o:=ő u'=ú u`=ù u^=û"
    " u\"=ü u:=ű uo=ů y'=ý y\"=ÿ 9-=ʢ 9e=ʕ ?-=ʡ ?g=ʔ G^=ʛ O.=ʘ b^=ɓ bc=ʙ be=β bf=β c,=ç c<=č cc=ɕ"
    " cf=χ ci=χ d.=ɖ d^=ɗ dh=ð f.=ɽ ff=ɸ fh=ɾ g^=ɠ gc=ɢ gf=ɣ gs=ɡ h-=ħ h^=ɦ hc=ʜ hj=ɧ ht=ɥ j-=ɟ"
    " j^=ʄ jc=ʝ l-=ɬ l.=ɭ l/=ł lc=ʟ lz=ɮ l~=ɫ mj=ɱ ml=ɰ n.=ɳ n~=ñ nc=ɴ ng=ŋ nj=ɲ r.=ɻ r<=ř rc=ʀ"
    " ri=ʁ rl=ɺ rt=ɹ s.=ʂ s<=š sh=ʃ t.=ʈ tS=ʧ te=θ tf=θ ts=ʦ vs=ʋ wt=ʍ yt=ʎ z.=ʐ z<=ž zc=ʑ zh=ʒ"
    " |-=ǂ |1=ǀ |2=ǁ :f=ː .f=ˑ hr=˞ ap=ʼ ^9=ˁ ^?=ˀ ^H=ʱ ^g=ˠ ^h=ʰ ^j=ʲ ^l=ˡ ^n=ⁿ ^m=ᵐ ^N=ᵑ ^s=ˢ"
    " ^w=ʷ ^x=ˣ ^y=ʸ _u=‿ '^=\u0301 `^=\u0300 -^=\u0304 ^^=\u0302 v^=\u030c N^=\u0306 +v=\u031f"
    " -v=\u0320 0^=\u030a 0v=\u0325 3v=\u0339 :^=\u0308 :v=\u0324 Dv=\u033b Nv=\u032a T(=\u0318"
    " T)=\u0319 T^=\u031d Tv=\u031e Uv=\u033a cn=\u031a cv=\u031c li=\u0361 nv=\u032f x^=\u033d"
    " |v=\u0329 ~<=\u0334 ~^=\u0303 ~v=\u0330 ";

/* What people type, or paste from Greek, in place of IPA's own characters. */
static const char LOOKALIKES[] = " :=ː g=ɡ ~=\u0303 '=ʼ ’=ʼ ε=ɛ ǝ=ə ә=ə α=ɑ ɩ=ɪ ɷ=ʊ γ=ɣ φ=ɸ ";

/* Other small letters are themselves. The slash marks SAMPA's French archiphonemes, as in O/, and
 * an underscore that starts no diacritic ties two letters. */
static const char XSAMPA[] =
    " A=ɑ B=β C=ç D=ð E=ɛ F=ɱ G=ɣ H=ɥ I=ɪ J=ɲ K=ɬ L=ʎ M=ɯ N=ŋ O=ɔ P=ʋ Q=ɒ R=ʁ S=ʃ T=θ U=ʊ V=ʌ W=ʍ"
    " X=χ Y=ʏ Z=ʒ g=ɡ @=ə {=æ }=ʉ 1=ɨ 2=ø 3=ɜ 4=ɾ 5=ɫ 6=ɐ 7=ɤ 8=ɵ 9=œ &=ɶ ?=ʔ d`=ɖ l`=ɭ n`=ɳ r`=ɽ"
    " s`=ʂ t`=ʈ z`=ʐ @`=ɚ 3`=ɝ r\\`=ɻ h\\=ɦ j\\=ʝ l\\=ɺ p\\=ɸ r\\=ɹ s\\=ɕ v\\=ʋ x\\=ɧ z\\=ʑ B\\=ʙ"
    " G\\=ɢ H\\=ʜ I\\=ᵻ J\\=ɟ K\\=ɮ L\\=ʟ M\\=ɰ N\\=ɴ O\\=ʘ R\\=ʀ U\\=ᵿ X\\=ħ @\\=ɘ 3\\=ɞ ?\\=ʕ"
    " <\\=ʢ >\\=ʡ !\\=ǃ |\\=ǀ |\\|\\=ǁ =\\=ǂ b_<=ɓ d_<=ɗ g_<=ɠ U~/=œ̃ &/=œ /= :=ː :\\=ˑ `=˞ '=ʲ"
    " ~=\u0303 ==\u0329 _= )= _\"=\u0308 _+=\u031f _-=\u0320 _0=\u0325 _==\u0329 _>=ʼ _?\\=ˤ"
    " _^=\u032f _}=\u031a _~=\u0303 _A=\u0318 _a=\u033a _c=\u031c _d=\u032a _e=\u0334 _G=ˠ _h=ʰ"
    " _j=ʲ _k=\u0330 _l=ˡ _m=\u033b _N=\u033c _n=ⁿ _O=\u0339 _o=\u031e _q=\u0319 _r=\u031d"
    " _t=\u0324 _v=\u032c _w=ʷ _X=\u0306 _x=\u033d ";

enum {
    LONGEST_XSAMPA = 4
};

static bool append(char ipa[SST_IPA_SIZE], sst_span part) {
    size_t used = strlen(ipa);
    if (part.length >= SST_IPA_SIZE - used)
        return false;
    memcpy(ipa + used, part.text, part.length);
    ipa[used + part.length] = '\0';
    return true;
}

bool sst_ipa_from_praat(sst_span symbol, char ipa[SST_IPA_SIZE]) {
    for (ipa[0] = '\0'; symbol.length > 0;) {
        sst_span part = sst_take_character(&symbol);
        if (*part.text != '\\')
            sst_table_find(LOOKALIKES, part, &part);
        else if (symbol.length >= 2 && sst_table_find(TRIGRAPHS, (sst_span){symbol.text, 2}, &part))
            symbol = sst_span_after(symbol, 2);
        else
            return false;
        if (!append(ipa, part))
            return false;
    }
    return true;
}

bool sst_ipa_from_xsampa(sst_span symbol, char ipa[SST_IPA_SIZE]) {
    for (ipa[0] = '\0'; symbol.length > 0;) {
        sst_span key = {symbol.text,
                        symbol.length < LONGEST_XSAMPA ? symbol.length : LONGEST_XSAMPA};
        sst_span part = {symbol.text, 1};
        while (!sst_table_find(XSAMPA, key, &part) && key.length > 1)
            key.length--;
        if ((*symbol.text & 0x80) || !append(ipa, part))
            return false;
        symbol = sst_span_after(symbol, key.length);
    }
    return true;
}
