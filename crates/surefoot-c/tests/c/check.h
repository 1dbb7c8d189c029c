// Assertions for the tests in C and C++.
#include <stdio.h>
#include <stdlib.h>

#include <surefoot.h>

#define EXPECT(truth) expect((truth), #truth, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == SUREFOOT_STATUS_OK)

static void expect(bool truth, const char *text, const char *file, int line) {
    if (!truth) {
        fprintf(stderr, "%s:%d: untrue: %s\nlast error: %s\n", file, line, text, surefoot_last_error());
        exit(EXIT_FAILURE);
    }
}
