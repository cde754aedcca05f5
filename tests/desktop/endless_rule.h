// A rule for a PlayGameSpec whose turn takes years once the player stands on a sign: in a level of
// a dozen cells it has 12 to the 14th matches, and each draws a random number.
#pragma once

#define ANY_SEVEN                                                                                  \
    "[ no Wall ] [ no Wall ] [ no Wall ] [ no Wall ] [ no Wall ] [ no Wall ] [ no Wall ] "
#define ENDLESS_RULE                                                                               \
    "late [ Player Sign ] " ANY_SEVEN ANY_SEVEN "-> [ Player random Sign ] " ANY_SEVEN ANY_SEVEN
