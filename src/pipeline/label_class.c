#include "pipeline/label_class.h"

static unsigned class_at(Str rest, bool starts_word)
{
    switch (rest.data[0]) {
    case 'b':
        return starts_word ? 1U << CLASS_BRANCH : 0;
    case 'j':
        return starts_word ? 1U << CLASS_JUMP : 0;
    case 'c':
        return str_starts_with(rest, STR("call")) ? 1U << CLASS_JUMP : 0;
    case 'r':
        return str_starts_with(rest, STR("ret")) ? 1U << CLASS_JUMP : 0;
    case 's':
        break;
    default:
        return 0;
    }
    int second = rest.size > 1 ? rest.data[1] : 0;
    bool stores = (second == 't' && starts_word) || second == 'w' || second == 'h' || second == 'b';
    return stores ? 1U << CLASS_STORE : 0;
}

static unsigned generic_classes(Str label)
{
    unsigned classes = 0;
    for (size_t i = 0; i < label.size; i++)
        classes |= class_at(str_skip(label, i), i > 0 && is_space(label.data[i - 1]));
    return classes;
}

static bool names_conditional_jump(Str macro_op)
{
    for (size_t i = 0; i + 1 < macro_op.size; i++) {
        if (macro_op.data[i] == 'J' && macro_op.data[i + 1] != 'M')
            return true;
    }
    return false;
}

/* gem5 writes "MACRO_OP : micro-op operands", and `wrip` is the micro-op that moves the pc. */
static unsigned x86_classes(Str label)
{
    unsigned classes = str_contains(label, STR(": st")) ? 1U << CLASS_STORE : 0;
    size_t write_pc = str_find(label, STR(": wrip"));
    if (write_pc == STR_NOT_FOUND)
        return classes;
    Str macro_op = str_head(label, write_pc);
    if (names_conditional_jump(macro_op))
        classes |= 1U << CLASS_BRANCH;
    if (str_contains(macro_op, STR("JM")) || str_contains(macro_op, STR("CALL")) ||
        str_contains(macro_op, STR("RET")))
        classes |= 1U << CLASS_JUMP;
    return classes;
}

enum {
    GENERAL_REGISTER = 1,
    VECTOR_REGISTER = 2
};

static unsigned register_at(const char *name)
{
    if ((name[0] == 'e' || name[0] == 'r') && name[1] >= 'a' && name[1] <= 'd' && name[2] == 'x')
        return GENERAL_REGISTER;
    if ((name[0] == 'x' || name[0] == 'y') && name[1] == 'm' && name[2] == 'm')
        return VECTOR_REGISTER;
    return 0;
}

static bool looks_x86(Str label)
{
    unsigned seen = 0;
    unsigned before_comma = 0;
    for (size_t i = 0; i + 3 <= label.size; i++) {
        unsigned found = register_at(label.data + i);
        if (found & before_comma)
            return true;
        seen |= found;
        if (label.data[i] == ',')
            before_comma = seen;
    }
    return false;
}

LabelClasses label_classify(Str label)
{
    return (LabelClasses)(generic_classes(label) | x86_classes(label) << CLASS_COUNT |
                          (unsigned)looks_x86(label) << (2 * CLASS_COUNT));
}
