// The game's own text comes as pages, which the exporter has already laid out.
#pragma once

#include <stdbool.h>

#include "format/arduino.h"

// Shows the page at `at`, and returns the address of the next, or 0 after the last.
ArduinoAddress page_show(const ArduinoContents *contents, ArduinoAddress at);
