#include "pipeline/explain/instruction.h"

#include "base/number.h"
#include "text/utf8.h"

#include <inttypes.h>

enum {
    HEAD_CHARACTERS = 80,
    BARE_ADDRESS_DIGITS = 4, /* fewer, with neither 0x nor a colon, are rather a count or a word */
    ADDRESS_WORD_LIMIT = 3,
};

#define OTHER_KEY (UNLABELLED_KEY - 1)

static bool has_digit(Str text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (is_digit(text.data[i]))
            return true;
    }
    return false;
}

/* "0x21dc", "21dc:" or "000021dc", perhaps in brackets. After the first word it takes a colon to
 * tell an address from an operand. */
static bool take_address(Str *label, bool is_first_word, uint64_t *address)
{
    Str rest = str_skip(*label, str_starts_with_one_of(*label, "[(<@"));
    bool is_named = rest.size > 2 && str_equal_ignoring_case(str_head(rest, 2), STR("pc")) &&
                    str_starts_with_one_of(str_skip(rest, 2), "=: ");
    rest = is_named ? str_trim_start(str_skip(rest, 3)) : rest;
    bool has_prefix = rest.size > 2 && rest.data[0] == '0' && ascii_lower(rest.data[1]) == 'x';
    rest = str_skip(rest, has_prefix ? 2 : 0);
    Str digits = rest;
    if (!number_take_hex(&rest, address))
        return false;
    digits.size -= rest.size;
    rest = str_skip(rest, str_starts_with_one_of(rest, "])>"));
    bool has_colon = rest.size && rest.data[0] == ':';
    if (!has_colon && rest.size && !is_space(rest.data[0]))
        return false;

    bool is_long = digits.size >= BARE_ADDRESS_DIGITS;
    bool is_plain = has_prefix || (is_long && (has_colon || has_digit(digits)));
    bool is_address =
        is_first_word ? is_plain || (has_colon && has_digit(digits)) : is_plain && has_colon;
    if (is_address || is_named)
        *label = str_skip(rest, has_colon);
    return is_address || is_named;
}

/* Leaves the label as it is when it has none. */
static bool find_address(Str *label, uint64_t *address)
{
    Str rest = *label;
    for (int word = 0; word < ADDRESS_WORD_LIMIT && rest.size; word++) {
        rest = str_trim_start(rest);
        if (take_address(&rest, word == 0, address)) {
            *label = rest;
            return true;
        }
        str_take_until(&rest, ' ');
    }
    return false;
}

InstructionKey instruction_key(Str label)
{
    uint64_t address;
    if (find_address(&label, &address))
        return address;
    label = str_trim(label);
    return label.size ? str_hash(label) : UNLABELLED_KEY;
}

uint64_t instruction_mnemonic(Str label)
{
    uint64_t address;
    if (!find_address(&label, &address))
        return 0;
    label = str_trim_start(label);
    size_t size = 0;
    while (size < label.size && !is_space(label.data[size]))
        size++;
    return size ? str_hash(str_head(label, size)) : 0;
}

Str label_head(Str label)
{
    label = utf8_head(str_skip_space(label), HEAD_CHARACTERS);
    return str_trim(str_take_until(&label, '\n'));
}

Instructions instructions_make(Host *host)
{
    return (Instructions){.arena = arena_make(host), .numbers = id_map_make(host)};
}

void instructions_free(Instructions *instructions)
{
    memory_free(instructions->arena.host, instructions->list.items);
    id_map_free(&instructions->numbers);
    arena_free(&instructions->arena);
}

static Instruction read_instruction(Arena *arena, InstructionKey key, Str label)
{
    uint64_t address;
    if (find_address(&label, &address))
        return (Instruction){key, true, arena_printf(arena, "0x%" PRIx64, address),
                             arena_copy(arena, label_head(label))};
    Str name = key == UNLABELLED_KEY ? STR("(no label)") : arena_copy(arena, label_head(label));
    return (Instruction){key, false, name, STR("")};
}

Status instructions_add(Instructions *instructions, InstructionKey key, Str label, uint32_t *number)
{
    uint64_t known = id_map_get(&instructions->numbers, key);
    if (!known && instructions->list.count >= INSTRUCTION_LIMIT) {
        key = OTHER_KEY;
        label = STR("(other)");
        known = id_map_get(&instructions->numbers, key);
    }
    *number = (uint32_t)(known ? known - 1 : instructions->list.count);
    if (known)
        return STATUS_OK;
    Instruction instruction = read_instruction(&instructions->arena, key, label);
    TRY(arena_status(&instructions->arena));
    TRY(ARRAY_APPEND(instructions->arena.host, &instructions->list, instruction));
    return id_map_set(&instructions->numbers, key, instructions->list.count);
}
