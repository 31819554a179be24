;redcode-94
;name Scanner
;author Corebook
;strategy Looks before it strikes: it stuns what it finds with SPL, and at last wipes the core.
;strategy It beats paper, and loses to stone, whose bombs look like code to it.
step    EQU 238
gap     EQU 14
looks   EQU 2250
past    EQU (bomb - aim + 1)
        ORG scan
aim     DAT 100, 100 + gap ; the two cells to compare
scan    ADD.F stride, aim
        SEQ.I *aim, @aim   ; empty cells are alike, so a difference means code
        SLT #past + gap, aim ; unless it is our own, skip to the attack
left    DJN scan, #looks
        MOV.AB #gap + 1, count
carpet  MOV stun, }aim     ; cover both cells and all between them
count   DJN carpet, #0
        SUB.A #gap + 1, aim
        JMN scan, left
        MOV.AB #past, aim
wipe    MOV bomb, >aim
        JMP wipe
stride  DAT step, step
stun    SPL #0             ; whoever runs this drowns in useless processes
bomb    DAT 0, past        ; on landing on aim, this makes the wipe skip our own code
