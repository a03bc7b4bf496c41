/* parties.h: who exchanges messages in a timeline.
 *
 * A job's parties are its ranks. Any other timeline's are its domains, numbered as they are shown,
 * and its messages are the arrows from one domain to another. */
#ifndef FERMATA_TIMELINE_RANKS_PARTIES_H
#define FERMATA_TIMELINE_RANKS_PARTIES_H

#include "timeline/ranks/party.h"

/* They last until the timeline changes. Until it is settled there are none. */
Status timeline_parties(Timeline *timeline, const Parties **parties);
/* `parties` may be NULL. */
void parties_destroy(Parties *parties, Host *host);

/* "rank 2", or the domain's name. */
void append_party_title(Buffer *out, const Timeline *timeline, const Parties *parties,
                        int32_t number);

/* The range that stands for a message in the lanes. */
Place letter_place(const Timeline *timeline, Letter letter);

static inline uint32_t letter_label(Letter letter)
{
    return letter.party->first_label + letter.message->stack;
}

#endif
