//go:build amd64 || arm64

#define SIDE          0
#define COUNT         COUNT0
#define PC_OWN        PC0
#define PC_OTHER      PC1
#define HANDLER_OWN   HANDLER0
#define HANDLER_OTHER HANDLER1
#define HANDLERS      ·handlers0
#define WRAP_HANDLER  ·wrapHandler0
#define END_TURN      JUMP(HANDLER1)

#include "side.h"
#include "handlers_gen.h"
