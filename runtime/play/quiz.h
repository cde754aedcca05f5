#include "runtime/play/story.h"
