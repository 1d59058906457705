/* A ledger of the contacts that hooks have opened, and the plain geometry to audit it with. It
 * knows flat maps whose dense things have no hooks for contacts. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include "fixture.h"

enum { LEDGER_SLOTS = 64, LEDGER_ROOM = 512 };

typedef enum { STANDS_ON, CENTRED_IN, CROSSES } ledger_bond;

typedef struct {
    ledger_bond bond;
    pm_mob visitor;
    pm_atom thing;
} ledger_entry;

typedef struct {
    struct {
        ledger_entry open[LEDGER_ROOM];
        size_t count;
    } visitors[LEDGER_SLOTS];
} ledger;

/* False if the contact was open already, or was not open. */
bool ledger_open(ledger *book, ledger_entry entry);
bool ledger_close(ledger *book, ledger_entry entry);

/* Are the open contacts just the true ones? Prints those that are not. */
bool ledger_balances(const ledger *book, const pm_world *world);

/* How often the box comes to overlap `other` on its way to `end`, pixel by pixel, on one level. */
int32_t meetings_on_line(pm_box box, pm_pos end, pm_box other);

#endif
