/* A whole document in UTF-8 is parsed in one call. One with a document type is refused. */
#ifndef STANDIN_EXPAT_H
#define STANDIN_EXPAT_H

#define XMLCALL

enum {
    XML_FALSE = 0,
    XML_TRUE = 1,
    XML_STATUS_OK = 1
};

enum XML_Error {
    XML_ERROR_NONE,
    XML_ERROR_NO_MEMORY,
    XML_ERROR_INVALID_TOKEN,
    XML_ERROR_TAG_MISMATCH,
    XML_ERROR_UNDEFINED_ENTITY,
    XML_ERROR_NO_ELEMENTS,
    XML_ERROR_ABORTED
};

typedef struct XML_ParserStruct *XML_Parser;
typedef void (*XML_StartElementHandler)(void *context, const char *name, const char **attributes);
typedef void (*XML_EndElementHandler)(void *context, const char *name);
typedef void (*XML_CharacterDataHandler)(void *context, const char *text, int length);

XML_Parser XML_ParserCreate(const char *encoding);
void XML_ParserFree(XML_Parser parser);
void XML_SetUserData(XML_Parser parser, void *context);
void XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                           XML_EndElementHandler end);
void XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler handler);
int XML_Parse(XML_Parser parser, const char *text, int length, int is_final);
void XML_StopParser(XML_Parser parser, int resumable);
unsigned long XML_GetCurrentLineNumber(XML_Parser parser);
enum XML_Error XML_GetErrorCode(XML_Parser parser);
const char *XML_ErrorString(enum XML_Error error);

#endif
