% clingo as a rival. `bench` writes the facts num(1..n) and block(ROW,COLUMN).
%
%   nqueens bench 8..10 --rival 'clingo=clingo -n 0 -q queens.lp {puzzle.lp}'
%   nqueens bench 50 --task solve --rival 'clingo=clingo --seed {seed} queens.lp {puzzle.lp}'

#defined block/2.

{ queen(R,C) } :- num(R), num(C), not block(R,C).

:- num(R), not { queen(R,C) } = 1.
:- num(C), not { queen(R,C) } = 1.

:- board(N), D = 2..2*N, { queen(R,D-R) } > 1.
:- board(N), D = 1-N..N-1, { queen(R,R+D) } > 1.

#show queen/2.
