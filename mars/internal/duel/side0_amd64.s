#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

#define SIDE          0
#define COUNT         COUNT0
#define PC_OWN        PC0
#define PC_OTHER      PC1
#define HANDLER_OWN   HANDLER0
#define HANDLER_OTHER HANDLER1
#define HANDLERS      ·handlers0
#define WRAP_HANDLER  ·wrapHandler0

#define END_TURN JMP HANDLER1

#include "side_amd64.h"
#include "handlers_gen_amd64.h"
