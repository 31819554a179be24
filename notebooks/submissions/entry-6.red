;redcode-94
;name Gatekeeper
;strategy A bomber whose JMP is also an imp gate.
loop    ADD #2396, bomb
        MOV bomb, @bomb
        JMP loop, <-7
bomb    DAT #0, #0
