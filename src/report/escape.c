#include "report/escape.h"

#include <string.h>

/* The length in bytes of the printable UTF-8 character at the start of the text, or 0. */
static size_t printable_length(const char *text)
{
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    const size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    /* XML forbids the surrogates, U+FFFE and U+FFFF. */
    const bool forbidden = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
    return code < least[length] || code > 0x10ffff || forbidden ? 0 : length;
}

/* For each byte what stands for it, or NULL if it stands for itself. */
typedef const char *const escapes[256];

static void write_escaped(qs_output *output, const char *text, escapes table)
{
    while (*text) {
        const size_t length = printable_length(text);
        /* A dash is harmless unless another follows. */
        const char *replacement =
            text[0] == '-' && text[1] != '-' ? NULL : table[(unsigned char)*text];
        if (length == 0) {
            qs_write_char(output, '?');
        } else if (replacement != NULL) {
            qs_write_text(output, replacement);
        } else {
            qs_write(output, text, length);
        }
        text += length ? length : 1;
    }
}

void qs_write_plain(qs_output *output, const char *text)
{
    static escapes none;
    write_escaped(output, text, none);
}

size_t qs_plain_length(const char *text)
{
    size_t characters = 0;
    for (; *text; characters++) {
        const size_t length = printable_length(text);
        text += length ? length : 1;
    }
    return characters;
}

void qs_write_xml(qs_output *output, const char *text)
{
    static escapes entities = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    write_escaped(output, text, entities);
}

void qs_write_latex(qs_output *output, const char *text)
{
    /* The \\ that ends a table's row would take a following [ or * as its argument, and a
     * backquote forms ligatures. */
    static escapes commands = {['-'] = "-{}",
                               ['#'] = "\\#",
                               ['$'] = "\\$",
                               ['%'] = "\\%",
                               ['&'] = "\\&",
                               ['_'] = "\\_",
                               ['{'] = "\\{",
                               ['}'] = "\\}",
                               ['['] = "{[}",
                               ['*'] = "{*}",
                               ['`'] = "{}`",
                               ['~'] = "\\textasciitilde{}",
                               ['^'] = "\\textasciicircum{}",
                               ['\\'] = "\\textbackslash{}",
                               ['<'] = "\\textless{}",
                               ['>'] = "\\textgreater{}",
                               ['|'] = "\\textbar{}"};
    write_escaped(output, text, commands);
}

static bool looks_like_formula(const char *text)
{
    text += strspn(text, " ");
    if (text[0] == '-' && text[1] && text[1 + strspn(text + 1, "0123456789.")] == '\0') {
        return false;
    }
    return *text && strchr("=+-@", *text) != NULL;
}

void qs_write_csv(qs_output *output, const char *text)
{
    static escapes doubled = {['"'] = "\"\""};
    /* In many countries a spreadsheet splits at semicolons. */
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    qs_write_text(output, quote);
    if (looks_like_formula(text)) {
        qs_write_char(output, '\'');
    }
    write_escaped(output, text, doubled);
    qs_write_text(output, quote);
}
