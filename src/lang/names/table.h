// Interning that counts against the compiler's limit on memory.
#pragma once

#include "src/base/table.h"
#include "src/lang/source/token.h"

// The raw material of most keys.
typedef LIST(uint32_t) Key;

Interned intern(Compiler *compiler, Table *table, const void *key, size_t size);
Interned intern_key(Compiler *compiler, Table *table, const Key *key);
