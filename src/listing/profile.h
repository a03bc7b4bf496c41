/* profile.h: the model of the `listing` kind: samples and disassembly, and the listing they make.
 *
 * Readers add to either side, in any order. Only once all files are read is it known which
 * routines count, what they are called, and which addresses are ambiguous; until then the listing
 * has no routine. */
#ifndef FERMATA_LISTING_PROFILE_H
#define FERMATA_LISTING_PROFILE_H

#include "listing/drafts.h"
#include "listing/samples.h"

typedef enum Stage {
    STAGE_ARRANGING,
    STAGE_MATCHING,
    STAGE_CREDITING,
    STAGE_ADDING,
    STAGE_DONE,
} Stage;

typedef struct Profile {
    Listing listing;
    Warnings *warnings;
    Samples samples;
    Drafts drafts;
    bool has_table;
    bool has_archived_table;
    Stage stage;
    size_t progress; /* within the stage */
} Profile;

extern const Kind listing_kind;
extern const Vocabulary gpu_words, cpu_words;

#endif
