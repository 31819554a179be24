;redcode-86
;name Mice
;author Corebook
;strategy Copies itself and splits, again and again, faster than a bomber can kill the copies.
;strategy Our own program of the kind that won in 1986, not Chip Wendell's original.
step    EQU 1237
count   DAT 0           ; the line to copy, counted from here
start   MOV #7, count
copy    MOV @count, <to ; copy from the last line back to the first
        DJN copy, count
        SPL @to         ; the copy comes to life
        ADD #step, to   ; choose a place for the next one
        JMZ start, count ; go on, unless something has been written over count
to      DAT 2903
