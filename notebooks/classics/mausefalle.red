;redcode-86
;name Mausefalle
;author Corebook
;strategy Stuns the mice with SPL 0, which soaks up their 64 processes, then wipes the core.
;strategy Our own program of the kind that the Amiga manual describes, not the original.
aim     DAT -10
start   MOV stun, <aim
        JMP start
stun    SPL 0
