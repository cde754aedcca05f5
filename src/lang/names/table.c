#include "src/lang/names/table.h"

#include "src/lang/compiler.h"

enum {
    ENTRY_COST = 64, // an entry and its slots, with the smaller arrays that they outgrew
};

Interned intern(Compiler *compiler, Table *table, const void *key, size_t size) {
    const Interned interned = table_intern(compiler->arena, table, key, size);
    if (interned.is_new) {
        spend(compiler, size + ENTRY_COST);
    }
    return interned;
}

Interned intern_key(Compiler *compiler, Table *table, const Key *key) {
    return intern(compiler, table, key->items, key->count * sizeof *key->items);
}
