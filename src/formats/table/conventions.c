#include "formats/table/conventions.h"

#include "base/number.h"
#include "formats/text.h"

/* Whether the text is a number with this decimal mark. "0,123" and "1234,567" have no groups of thousands. */
static bool fits(const char *text, char mark, double *value)
{
    const char *digits = text + (*text == '-' || *text == '+');
    const char *first = digits + count_digits(digits);
    bool is_grouped = *first && *first != mark && group_separator_length(first);
    if (is_grouped && (*digits == '0' || first - digits > 3))
        return false;
    for (const char *c = first; is_grouped && *c && *c != mark; c++) {
        if (count_digits(c) > 3 || *c == 'e' || *c == 'E')
            return false;
    }
    return parse_grouped_number(text, mark, value);
}

void conventions_learn_number(struct conventions *conventions, const char *text)
{
    double value;
    const char *mark = strpbrk(text, ".,");
    /* A lone dot shows at most what is known already. */
    if (!mark || (conventions->shows_dot && *mark == '.' && !strpbrk(mark + 1, ".,")))
        return;
    size_t whole = count_digits(text);
    if (text + whole == mark && whole && whole <= 3 && *text != '0' && count_digits(mark + 1) == 3 && !mark[4])
        return; /* "1.234" fits both */
    bool fits_dot = fits(text, '.', &value), fits_comma = fits(text, ',', &value);
    conventions->shows_dot |= fits_dot && !fits_comma;
    conventions->shows_comma |= fits_comma && !fits_dot;
}

bool conventions_read_number(const struct conventions *conventions, const char *text, double *value, struct error *err)
{
    /* Where commas separate the fields, a dot is a decimal point until shown otherwise. */
    bool is_dot =
        !conventions->shows_comma && (conventions->shows_dot || (conventions->separator != ';' && !strchr(text, ',')));
    if (is_dot && parse_number(text, value))
        return true;
    double with_comma;
    bool fits_dot = fits(text, '.', value), fits_comma = fits(text, ',', &with_comma);
    if (!fits_dot && !fits_comma)
        return error_input(err, "'%.80s' is not a number", text);
    if (!fits_dot || (fits_comma && conventions->shows_comma && !conventions->shows_dot))
        *value = with_comma;
    else if (fits_comma && !is_dot && *value != with_comma)
        return error_input(err,
                           "'%s' could be read two ways, with a decimal mark or with a separator of thousands; say "
                           "which with --decimal-mark dot or --decimal-mark comma",
                           text);
    return true;
}

void conventions_learn_date(struct conventions *conventions, const char *text)
{
    enum date_order order = count_digits(text) <= 2 && *text ? date_order_shown(text) : DATE_ORDER_UNKNOWN;
    conventions->shows_day_first |= order == DATE_DAY_FIRST;
    conventions->shows_month_first |= order == DATE_MONTH_FIRST;
}

bool conventions_read_date(const struct conventions *conventions, const char *text, double *seconds, struct error *err)
{
    enum date_order order = conventions->shows_day_first == conventions->shows_month_first ? DATE_ORDER_UNKNOWN
                            : conventions->shows_day_first                                 ? DATE_DAY_FIRST
                                                                                           : DATE_MONTH_FIRST;
    if (parse_date(text, order, seconds, err))
        return true;
    struct error ignored;
    if (!parse_date(text, DATE_DAY_FIRST, seconds, &ignored))
        return false;
    return error_input(err, "'%s' could have its day or its month first; say which with --date-order dmy or mdy", text);
}
