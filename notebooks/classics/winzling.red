;redcode-kdk
;name Winzling
;author Corebook
;strategy The tiny one: it turns the first code it finds into traps, which drown the mice in
;strategy useless processes. Then it wipes the core, and comes to the traps last.
;strategy Our own program of the kind that "Krieg der Kerne" describes, not the original.
first   EQU 1400
traps   EQU 10
start   JMZ start <aim  ; look backwards: empty core has 0 in its B-field
        MOV back @aim   ; found something: write the two lines of a trap over it
        MOV stun <aim
        DJN start #traps
wipe    MOV bomb <aim
        JMP wipe
stun    SPL 0           ; the trap: it splits for ever, and does nothing else
back    JMP -1
bomb    DAT start-aim   ; on landing on aim, this makes the wipe skip our own code
aim     DAT -first
