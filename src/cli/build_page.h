// A project's web page.
#pragma once

#include "src/cli/project.h"

// Fills the empty buffer `page`.
void build_page(Project *project, Buffer *page);
