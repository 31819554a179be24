//go:build amd64 || arm64

// The handlers of a Counter. As in any melee, every warrior runs as side 0.

#define SIDE          0
#define COUNT         COUNT0
#define PC_OWN        PC0
#define PC_OTHER      PC1
#define HANDLER_OWN   HANDLER0
#define HANDLER_OTHER HANDLER1
#define HANDLERS      ·countingHandlers
#define WRAP_HANDLER  ·countingWrapHandler
#define END_TURN      JUMP(HANDLER1)

#include "side.h"
#include "counting_gen.h"
