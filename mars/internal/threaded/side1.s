//go:build amd64 || arm64

#define SIDE          1
#define COUNT         COUNT1
#define PC_OWN        PC1
#define PC_OTHER      PC0
#define HANDLER_OWN   HANDLER1
#define HANDLER_OTHER HANDLER0
#define HANDLERS      ·handlers1
#define WRAP_HANDLER  ·wrapHandler1
#define END_TURN      END_CYCLE

#include "side.h"
#include "handlers_gen.h"
