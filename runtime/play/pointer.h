#include "runtime/play/play.h"
