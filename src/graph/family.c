#include "graph/family.h"

#include "base/memory.h"

static bool is_machine_opcode(Str opcode)
{
    static const char *const whole[] = {"Load", "Store", "Call", "TailCall", NULL};
    static const char *const starts[] = {
        "Word",        "Int32",     "Int64",         "Uint32",        "Uint64",    "Float32",
        "Float64",     "Bitcast",   "Round",         "Protected",     "Unaligned", "Stack",
        "TruncateInt", "LoadStack", "TruncateFloat", "LoadImmutable", "LoadFrame", "LoadRoot",
    };
    if (str_is_among(opcode, whole))
        return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (str_starts_with(opcode, str_from_c(starts[i])))
            return true;
    }
    return str_starts_with(opcode, STR("Change")) && !str_contains(opcode, STR("Tagged"));
}

bool opcode_is_phi(Str opcode)
{
    return str_is(opcode, "Phi") || str_is(opcode, "EffectPhi") ||
           str_is(opcode, "InductionVariablePhi");
}

Family opcode_family(Str opcode)
{
    if (opcode_is_phi(opcode))
        return FAMILY_PHI;
    if (str_starts_with(opcode, STR("JS")))
        return FAMILY_JAVASCRIPT;
    if (str_contains(opcode, STR("Constant")) || str_is(opcode, "Parameter") ||
        str_is(opcode, "OsrValue"))
        return FAMILY_INPUT;
    if (str_contains(opcode, STR("State")) || str_is(opcode, "Checkpoint"))
        return FAMILY_STATE;
    return is_machine_opcode(opcode) ? FAMILY_MACHINE : FAMILY_SIMPLIFIED;
}
