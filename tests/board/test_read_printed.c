/* The reader on what other programs print. */
#include "tests/board/read_examples.h"

#define BOTH SOLUTION " / 4: 13 21 34 42"
#define THEN_INVALID SOLUTION " / 4: 11 22 33 44"
#define ONE_OR_SEVERAL "these lines may be one board or several; join them, or part them by titles"
#define EXTRA_FIELDS "the table has more than an index, a row and a column; keep only those"

static void reads_python(void **state)
{
    CHECK(IS("[[1, 3, 0, 2], [2, 0, 3, 1]]", BOTH), IS("[(1, 3, 0, 2), (2, 0, 3, 1)]", BOTH),
          IS("{(0, 1), (3, 2), (1, 3), (2, 0)}", SOLUTION),
          IS("[[(0, 1), (1, 3), (2, 0), (3, 2)],\n [(0, 2), (1, 0), (2, 3), (3, 1)]]", BOTH),
          IS("((0, 1, 0, 0), (0, 0, 0, 1), (1, 0, 0, 0), (0, 0, 1, 0))", SOLUTION),
          IS("[[False, True, False, False], [False, False, False, True], [True, False, False, "
             "False], [False, False, True, False]]",
             SOLUTION),
          IS("False True False False\nFalse False False True\nTrue False False False\nFalse False "
             "True False\n",
             SOLUTION),
          IS("{0: 1, 1: 3, 2: 0, 3: 2}", SOLUTION),
          IS("[{1: 2, 2: 4, 3: 1, 4: 3}, {1: 3, 2: 1, 3: 4, 4: 2}]", BOTH),
          IS("{'Q2': 4, 'Q1': 2, 'Q3': 1, 'Q4': 3}", SOLUTION),
          IS("sat\n[Q_3 = 1,\n Q_1 = 2,\n Q_4 = 3,\n Q_2 = 4]\n", SOLUTION),
          IS("[{'col': 2, 'row': 1}, {'col': 3, 'row': 1}, {'col': 1, 'row': 3}, {'col': 4, 'row': "
             "4}]",
             BOARD),
          IS("[Queen(row=1, col=2), Queen(row=1, col=3), Queen(row=3, col=1), Queen(row=4, col=4)]",
             BOARD),
          IS("{'solution': [1, 3, 0, 2], 'steps': 26}", SOLUTION),
          IS("In [3]: solve(4)\nOut[3]: [1, 3, 0, 2]\n", SOLUTION),
          IS("deque([1, 3, 0, 2])", SOLUTION),
          IS("[1, 3, 0, 2] True\n[2, 0, 3, 1] is valid\n", BOTH),
          IS("[(1, 0), (0, 1), (1, 1), (0, 3)]", "4: 12 14 21 22"),
          IS("[(1, 0), (1, 1), (2, 0), (3, 3)]", "4: 21 22 31 44"),
          IS("['0100', '0001', '1000', '0010']", SOLUTION),
          IS("['. Q . .', '. . . Q', 'Q . . .', '. . Q .']", SOLUTION),
          IS("[' QQ ', '    ', 'Q   ', '   Q']", BOARD),
          IS("[['b4', 'd3', 'a2', 'c1'], ['c4', 'a3', 'd2', 'b1']]", BOTH));
}

static void reads_numpy(void **state)
{
    CHECK(IS("[1 3 0 2]\n[2 0 3 1]\n", BOTH), IS("array([1, 3, 0, 2], dtype=int32)", SOLUTION),
          IS("[array([1, 3, 0, 2], dtype=int8), array([2, 0, 3, 1], dtype=int8)]", BOTH),
          IS("[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", SOLUTION),
          IS("[(np.int64(0), np.int64(1)), (np.int64(0), np.int64(2)), (np.int64(2), np.int64(0)), "
             "(np.int64(3), np.int64(3))]",
             BOARD),
          IS("tensor([[0., 1., 0., 0.],\n        [0., 0., 0., 1.],\n        [1., 0., 0., 0.],\n    "
             "    [0., 0., 1., 0.]])\n",
             SOLUTION),
          IS("[[False  True False\n  False]\n [False False False\n   True]\n [ True False False\n  "
             "False]\n [False False  True\n  False]]",
             SOLUTION),
          IS("array([['.', 'Q', 'Q', '.'],\n       ['.', '.', '.', '.'],\n       ['Q', '.', '.', "
             "'.'],\n       ['.', '.', '.', 'Q']], dtype='<U1')",
             BOARD),
          IS("[[' ' 'Q' 'Q' ' ']\n [' ' ' ' ' ' ' ']\n ['Q' ' ' ' ' ' ']\n [' ' ' ' ' ' 'Q']]",
             BOARD),
          IS("[[[0 1 0 0]\n  [0 0 0 1]\n  [1 0 0 0]\n  [0 0 1 0]]\n\n [[0 0 1 0]\n  [1 0 0 0]\n  "
             "[0 0 0 1]\n  [0 1 0 0]]]",
             BOTH),
          IS("2.000e+00\n4.000e+00\n1.000e+00\n3.000e+00\n", SOLUTION),
          IS("n: 10\n(1.00e+01, 2.00e+00)", "10: 102"),
          IS("0.0e+00,1.0e+00,0.0e+00\n0.0e+00,0.0e+00,0.0e+00\n1.0e+00,0.0e+00,0.0e+00\n",
             "3: 12 31"),
          IS("[2. 4. 1. 3.]", SOLUTION), IS("2. 4. 1. 3.", SOLUTION));
}

static void reads_tables(void **state)
{
    CHECK(IS(",row,col\n0,1,2\n1,1,3\n2,3,1\n3,4,4\n", BOARD),
          IS(";col;row\n7;2;1\n3;3;1\n9;1;3\n4;4;4\n", BOARD),
          IS("   row  col\n0    1    2\n1    1    3\n2    3    1\n3    4    4\n", BOARD),
          IS("\"\",\"row\",\"col\"\n\"1\",1,2\n\"2\",1,3\n\"3\",3,1\n\"4\",4,4\n", BOARD),
          IS("queen,row,column\n1,1,2\n2,1,3\n3,3,1\n4,4,4\n", BOARD),
          IS("x,y\n2,1\n3,1\n1,3\n4,4\n", BOARD),
          IS("|    |   row |   col |\n|---:|------:|------:|\n|  0 |     1 |     2 |\n|  1 |     1 "
             "|     3 |\n|  2 |     3 |     1 |\n|  3 |     4 |     4 |\n",
             BOARD),
          IS(",col\n0,2\n1,4\n2,1\n3,3\n", SOLUTION), IS(",0\n0,2\n1,4\n2,1\n3,3\n", SOLUTION),
          IS(",0,1,2,3\n0,2,4,1,3\n1,3,1,4,2\n", BOTH),
          IS("   0  1  2  3\n0  2  4  1  3\n1  3  1  4  2\n", BOTH),
          IS("Q1,Q2,Q3,Q4\n2,4,1,3\n3,1,4,2\n", BOTH),
          IS("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",2,4,1,3\n\"2\",3,1,4,2\n", BOTH),
          IS("1 2 4 1 3\n2 3 1 4 2\n", BOTH),
          IS("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,1,0\n\"2\",0,0,0,0\n\"3\",1,0,0,0\n\"4\","
             "0,0,0,1\n",
             BOARD),
          IS(",1,2,3,4\n1,,1,1,\n2,,,,\n3,1,,,\n4,,,,1\n", BOARD),
          IS("| | | | |\n|:-:|:-:|:-:|:-:|\n|Q|Q|Q|Q|\n| | | | |\n| | | | |\n| | | | |\n",
             "4: 11 12 13 14"),
          IS(" & $Q$ & $Q$ & \\\\\n & & & \\\\\n$Q$ & & & \\\\\n & & & $Q$ \\\\\n", BOARD),
          IS("row,col,value\n2,3,0\n2,4,1\n", "f:1: " EXTRA_FIELDS),
          IS("solution,row,col\n1,1,2\n1,2,4\n", "f:1: " EXTRA_FIELDS));
}

static void reads_r_matlab_and_julia(void **state)
{
    CHECK(
        IS("[1] 2 4 1 3\n", SOLUTION), IS("[1] 2 4 1\n[4] 3\n", SOLUTION),
        IS("[[1]]\n[1] 2 4 1 3\n\n[[2]]\n[1] 3 1 4 2\n", BOTH), IS("c(2L, 4L, 1L, 3L)", SOLUTION),
        IS("     [,1] [,2] [,3] [,4]\n[1,] \".\"  \"Q\"  \"Q\"  \".\"\n[2,] \".\"  \".\"  \".\"  "
           "\".\"\n[3,] \"Q\"  \".\"  \".\"  \".\"\n[4,] \".\"  \".\"  \".\"  \"Q\"\n",
           BOARD),
        IS("      [,1]  [,2]  [,3]\n[1,] FALSE  TRUE FALSE\n[2,] FALSE FALSE FALSE\n[3,]  TRUE "
           "FALSE FALSE\n",
           "3: 12 31"),
        IS("     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2\n", BOTH),
        IS("     [,1] [,2]\n[1,] 1 2\n[2,] 1 3\n[3,] 3 1\n[4,] 4 4\n", BOARD),
        IS("     row col\n[1,]   3   1\n[2,]   1   2\n[3,]   1   3\n[4,]   4   4\n", BOARD),
        IS("ans =\n\n     2     4     1     3\n     3     1     4     2\n", BOTH),
        IS("B =\n\n  4×4 logical array\n\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", SOLUTION),
        IS("q =\n\n  Columns 1 through 3\n\n  2  4  1\n\n  Column 4\n\n  3\n", SOLUTION),
        IS("[0 1 0 0;0 0 0 1;1 0 0 0;0 0 1 0]", SOLUTION),
        IS("Bool[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]", SOLUTION), IS("[2 4 1 3; 3 1 4 2]", BOTH),
        IS("4-element Vector{Int64}:\n 2\n 4\n 1\n 3\n", SOLUTION),
        IS("4×4 Matrix{Int64}:\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", SOLUTION),
        IS("2-element Vector{Vector{Int64}}:\n [2, 4, 1, 3]\n [3, 1, 4, 2]\n", BOTH),
        IS("4-element Vector{CartesianIndex{2}}:\n CartesianIndex(3, 1)\n CartesianIndex(1, 2)\n "
           "CartesianIndex(1, 3)\n CartesianIndex(4, 4)\n",
           BOARD),
        IS("Dict(4 => 3, 2 => 4, 3 => 1, 1 => 2)", SOLUTION));
}

static void reads_solvers_of_constraints(void **state)
{
    CHECK(
        IS("?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.\n", BOTH),
        IS("S = [2,4,1,3] ? ;\n\nS = [3,1,4,2] ? ;\n\nno\n", BOTH),
        IS("S = [1/2, 2/4, 3/1, 4/3].", SOLUTION), IS("L = [1-2,2-4,3-1,4-3]", SOLUTION),
        IS("[q(1,2),q(2,4),q(3,1),q(4,3)]", SOLUTION),
        IS("queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).\n", SOLUTION),
        IS("clingo version 5.6.2\nReading from q.lp\nSolving...\nAnswer: 1\nq(3,1) q(1,2) q(4,3) "
           "q(2,4)\nAnswer: 2 (Time: 0.001s)\nq(2,1) q(4,2) q(1,3) q(3,4)\nSATISFIABLE\n\nModels   "
           "    : 2\nCalls        : 1\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s "
           "Unsat: 0.00s)\nCPU Time     : 0.003s\n",
           BOTH),
        IS("{queen(1,2), queen(2,4), queen(3,1), queen(4,3)}\n{queen(1,3), queen(2,1), queen(3,4), "
           "queen(4,2)}\n",
           BOTH),
        IS("cell(1,1) cell(1,2) queen(1,2) queen(2,1)",
           "f:1: the pairs have different names; keep only the queens"),
        IS("q = array1d(1..4, [2, 4, 1, 3]);\n----------\nq = array1d(1..4, [3, 1, 4, "
           "2]);\n----------\n==========\n",
           BOTH),
        IS("b = array2d(1..4, 1..4, [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);", SOLUTION),
        IS("b = \n[| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];\n----------\n",
           SOLUTION),
        IS("q [*,*]\n:  1 2 3 4 :=\n1  0 1 0 0\n2  0 0 0 1\n3  1 0 0 0\n4  0 0 1 0\n;\n", SOLUTION),
        IS("q = [1: 2, 2: 4, 3: 1, 4: 3];", SOLUTION),
        IS("{\n  \"q\" : [2, 4, 1, 3]\n}\n----------\n{\n  \"q\" : [3, 1, 4, 2]\n}\n", BOTH),
        IS("q[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3\n", SOLUTION),
        IS("Q0 = 1\nQ1 = 3\nQ2 = 0\nQ3 = 2\n", SOLUTION));
}

static void reads_other_languages(void **state)
{
    CHECK(IS("Input: n = 4\nOutput: "
             "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]"
             "\nExplanation: there are two",
             BOTH),
          IS("[\n [\".Q..\",  // Solution 1\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"],\n\n [\"..Q.\", "
             " // Solution 2\n  \"Q...\",\n  \"...Q\",\n  \".Q..\"]\n]",
             BOTH),
          IS("[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]", BOTH),
          IS("[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]", BOTH),
          IS("[.Q.., ...Q, Q..., ..Q.]\n[..Q., Q..., ...Q, .Q..]\n", BOTH),
          IS("[[., Q, Q, .], [., ., ., .], [Q, ., ., .], [., ., ., Q]]", BOARD),
          IS("{0=1, 1=3, 2=0, 3=2}", SOLUTION),
          IS("[java.awt.Point[x=1,y=0], java.awt.Point[x=2,y=0], java.awt.Point[x=0,y=2], "
             "java.awt.Point[x=3,y=3]]",
             BOARD),
          IS("int q[4] = {1, 3, 0, 2};", SOLUTION), IS("[2 4 1 3 ] [3 1 4 2 ] ", BOTH),
          IS("Just [2,4,1,3]", SOLUTION), IS("fromList [(1,2),(2,4),(3,1),(4,3)]", SOLUTION),
          IS("Some([1, 3, 0, 2])", SOLUTION), IS("List(List(2, 4, 1, 3), List(3, 1, 4, 2))", BOTH),
          IS("(((1 2) (2 4) (3 1) (4 3)) ((1 3) (2 1) (3 4) (4 2)))", BOTH),
          IS("((1 . 2) (2 . 4) (3 . 1) (4 . 3))", SOLUTION),
          IS("- : int list list = [[2; 4; 1; 3]; [3; 1; 4; 2]]", BOTH),
          IS("[|2; 4; 1; 3|]", SOLUTION), IS("Out[1]= {{2, 4, 1, 3}, {3, 1, 4, 2}}", BOTH),
          IS("{\"n\": 4, \"queens\": [2, 4, 1, 3]}", SOLUTION),
          IS("{\"count\": 2, \"solutions\": [[1, 3, 0, 2], [2, 0, 3, 1]]}", BOTH),
          IS("{\"board\": [\".QQ.\", \"....\", \"Q...\", \"...Q\"]}", BOARD),
          IS("[{\"row\": 1, \"col\": 2}, {\"row\": 1, \"col\": 3}, {\"row\": 3, \"col\": 1}, "
             "{\"row\": 4, \"col\": 4}]",
             BOARD),
          IS("{\"0\": 1, \"1\": 3, \"2\": 0, \"3\": 2}", SOLUTION),
          IS("[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    0\n  ],\n  [\n    1,\n "
             "   0,\n    0\n  ]\n]",
             "3: 12 31"),
          IS("{\"rows\": [1, 2], \"cols\": [2, 1]}",
             "f:1: several members could be the board; keep one"),
          IS("[Event \"?\"]\n[Date \"2026.01.02\"]\n[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]\n\n*\n",
             SOLUTION));
}

static void reads_textbook_programs(void **state)
{
    CHECK(IS("1: 2 4 1 3\n2: 3 1 4 2\n", BOTH), IS("1. 2 4 1 3\n2. 3 1 4 2\n", BOTH),
          IS("1) [2, 4, 1, 3]\n2) [3, 1, 4, 2]\n", BOTH),
          IS("1 [2, 4, 1, 3]\n2 [3, 1, 4, 2]\n", BOTH),
          IS("1. (1, 2)\n2. (1, 3)\n3. (3, 1)\n4. (4, 4)\n", BOARD),
          IS("Solution #1: 2 4 1 3\nSolution #2: 3 1 4 2\n", BOTH),
          IS("Solution 1 of 2 is 2 4 1 3\nSolution 2 of 2 - 3 1 4 2\n", BOTH),
          IS("N = 4: [2, 4, 1, 3]", SOLUTION), IS("1 -> 2\n2 -> 4\n3 -> 1\n4 -> 3\n", SOLUTION),
          IS("Queen 1: (1, 2)\nQueen 2: (1, 3)\nQueen 3: (3, 1)\nQueen 4: (4, 4)\n", BOARD),
          IS("Queen 1 is at column 2, row 1.\nQueen 2 is at column 3, row 1.\nQueen 3 is at column "
             "1, row 3.\nQueen 4 is at column 4, row 4.\n",
             BOARD),
          IS("Row 1: Column 2\nRow 2: Column 4\nRow 3: Column 1\nRow 4: Column 3\n", SOLUTION),
          IS("Queen 1: b4\nQueen 2: c4\nQueen 3: a2\nQueen 4: d1\n", BOARD),
          IS("Row 0: 0 1 1 0\nRow 1: 0 0 0 0\nRow 2: 1 0 0 0\nRow 3: 0 0 0 1\n", BOARD),
          IS("No. 1\n-----\n. Q . .\n. . . Q\nQ . . .\n. . Q .\nNo. 2\n-----\n. . Q .\nQ . . .\n. "
             ". . Q\n. Q . .\n",
             BOTH),
          IS(". Q . .\n. . . Q\nQ . . .\n. . Q .\n-------\n. . Q .\nQ . . .\n. . . Q\n. Q . "
             ".\n-------\n",
             BOTH),
          IS(". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n2\n", SOLUTION),
          IS(".\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n.\n", SOLUTION),
          IS("[1, 3, 0, 2]\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n", BOTH),
          IS("2 4 1 3\n  1 2 3 4\n1 . . Q .\n2 Q . . .\n3 . . . Q\n4 . Q . .\n", BOTH),
          IS("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n[3, 1, 4, 2]\n", BOTH),
          IS(". Q . .\n. . . Q\nQ . . .\n. . Q .\nc4 a3 d2 b1\n", BOTH),
          IS("2 4 1 3\n3 1 4 2\n2\n", "f:1: " ONE_OR_SEVERAL),
          IS("\"Queen 1: (1, 2)\",,\n\n\"queen 2: (2, 1)\",,\n", "2: 12 21"),
          IS("\"[\"\".Q\"\",\"\"Q.\"\"]\"\n", "2: 12 21"),
          IS("No. 1;;\n----;;\n.Q;;\nQ.;;\n;;\n4;;\n", "2: 12 21"),
          IS("row,col,\n1,2,0\n1,3,1\n3,1,2\n4,4,3\n", BOARD), IS("2,4,1,3;3,1,4,2", BOTH),
          IS("2\n4\n1\n3\n\n3\n1\n4\n2\n", BOTH),
          IS("(1,2)\n(2,4)\n(3,1)\n(4,3)\n\n(1,3)\n(2,1)\n(3,4)\n(4,2)\n", BOTH),
          IS("Solution #1 [2, 4, 1, 3]\nSolution #2 [3, 1, 4, 2]\n", BOTH),
          IS("1.\n.Q..\n...Q\nQ...\n..Q.\n--- 2 ---\n..Q.\nQ...\n...Q\n.Q..\n", BOTH),
          IS("0,1,2\n1,2,4\n2,3,1\n3,4,3\n", SOLUTION),
          IS("[[2, 4, 1, 3], [1, 2, 3, 9]]", SOLUTION " / 4: 11 22 33 49"),
          IS("[[2, 4, 1, 3], [3, 1, 4", "f:1: expected a closing bracket, but the text ends"),
          IS("[[2, 4, 1, 3], [3, 1, 4, 2]]\n2\n", BOTH), IS("b4 d3 a2 c1\nc4 a3 d2 b1\n", BOTH),
          IS("1,2 2,4 3,1 4,3\n1,3 2,1 3,4 4,2\n", BOTH), IS("12 24 31 43\n13 21 34 42\n", BOTH),
          IS("2 4 1 3\n1 3 5 2 4\n", SOLUTION " / 5: 11 23 35 42 54"),
          IS("2 4 1 3\n5 7 6 8\n", "8: 12 24 31 43 55 67 76 88"),
          IS("11 12 13 14\n21 22 23 24\n", "8: 11 12 13 14 21 22 23 24"));
}

static void skips_nothing_that_could_be_a_board(void **state)
{
    CHECK(IS("Solution: 2 4 1 3\nBest found: [1, 2, 3, 4]\n", THEN_INVALID),
          IS("2 4 1 3\nanother one 1 2 3 4\n", THEN_INVALID),
          IS("2 4 1 3\nguess = (1,1) (2,2) (3,3) (4,4)\n", THEN_INVALID),
          IS("2 4 1 3\nMine: a4 b3 c2 d1\n", THEN_INVALID),
          IS("2 4 1 3\nMine: Q3/1Q2/2Q1/3Q\n", THEN_INVALID),
          IS("1: 2 4 1 3\n2: 1 2 3 4\n", THEN_INVALID),
          IS("2 4 1 3\nMine: [\"Q...\", \".Q..\", \"..Q.\", \"...Q\"]\n", THEN_INVALID),
          IS("[10:00:00] Started (seed 1, 2 jobs)\nshape: (4, 4)\ntimes: [0.5, 0.25, 0.1]\nnodes: "
             "[120, 3400, 56]\nSolver(n=4, k=4, seed=1, jobs=2)\nversion 1.2.3.4\n2 4 1 3\n",
             SOLUTION));
}

static void refuses_what_has_two_readings(void **state)
{
    CHECK(IS("2 4 1 3\n3 1 4 2\n7 1\n", "f:1: " ONE_OR_SEVERAL),
          IS("(2,2) (1,1) (1,4) (3,3)\n(1,2) (4,1) (4,4) (2,3)\n", "f:1: " ONE_OR_SEVERAL),
          IS("92\n2 4 1 3\n",
             "f:2: the number above may be a count or the size; put '#' or 'n:' before it"),
          IS("2413\n3142\n",
             "f:1: 2413 alone is no board; if its digits are columns, put spaces between them"),
          IS("[1, 3, 5, ..., 2, 4, 6]", "f:1: expected a row or column number at '...'"),
          IS("[{row: 1, col: 2}, {col: 4, row: 2}]",
             "f:1: name the row and the column in the same order each time"),
          IS("[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1", "f:1: the brackets nest too deeply"));
}

#define ARMIES "4: 11 12 against 34 43"
#define TWO .colours = QS_TWO_COLOURS
#define ANY .colours = QS_ANY_COLOURS

static void reads_two_colours(void **state)
{
    CHECK(
        WITH(ANY, "WW..\n....\no..B\n.oBo\n", ARMIES),
        WITH(ANY, ",A,B,C,D\n1,W,W,,\n2,,,,\n3,,,,B\n4,,,B,\n,,,,\n", ARMIES),
        WITH(ANY, "[\"WW..\", \"....\", \"...B\", \"..B.\"]", ARMIES),
        WITH(ANY, "WWoB\n....\n....\n....\n", "4: 11 12 against 14"),
        WITH(ANY, "{\"black\": [[4, 3], [3, 4]], \"queens\": [[1, 1], [1, 2]], \"n\": 4}", ARMIES),
        WITH(ANY, "problem: peaceable\nQQ2/4/3q/2q1", ARMIES),
        WITH(ANY, "QQ2/4/3q/2q1", "4: 11 12 34 43"), IS("QQ2/4/3q/2q1", "4: 11 12 34 43"),
        WITH(ANY, "problem: peaceable\nQ1/2", "2: 11 against"), WITH(TWO, "..\n..\n", "2:"),
        WITH(TWO, "♕♕··\n····\n···♛\n··♛·\n", ARMIES),
        WITH(TWO, "QQ..\n....\n...q\n..q.\n", ARMIES), WITH(ANY, "WQ\nBW\n", "2: 12"),
        IS("W.\n.B\n", "f:1: the board has two colours, which only peaceable takes"),
        IS("{\"n\": 2, \"queens\": [], \"black\": []}",
           "f:1: the board has two colours, which only peaceable takes"));
}

#define SIZED .n = 4, .colours = QS_TWO_COLOURS
#define SEVERAL_ARMIES ARMIES " / 4: 11 against 23"

static void reads_armies_by_number_and_by_name(void **state)
{
    CHECK(
        WITH(ANY, "1 1 0 0\n0 0 0 0\n0 0 0 2\n0 0 2 0\n", ARMIES),
        WITH(ANY, "1100\n0000\n0002\n0020\n", ARMIES),
        WITH(ANY, "1,1,,\n,,,\n,,,2\n,,2,\n", ARMIES),
        WITH(ANY, "[[1,1,0,0],[0,0,0,0],[0,0,0,2],[0,0,2,0]]", ARMIES),
        WITH(TWO, "b = array2d(1..4, 1..4, [1,1,0,0,0,0,0,0,0,0,0,2,0,0,2,0]);", ARMIES),
        WITH(ANY, "ww..\n....\n...b\n..b.\n", ARMIES),
        WITH(SIZED, "WW.........B..B.\nW.....B.........\n", SEVERAL_ARMIES),
        WITH(SIZED, "White: [(1, 1), (1, 2)]\nBlack: [(3, 4), (4, 3)]\n", ARMIES),
        WITH(SIZED, "black queens = [(2, 3), (3, 2)]\nwhite queens = [(0, 0), (0, 1)]\n", ARMIES),
        WITH(SIZED, "W: a4 b4\nB: d2 c1\n", ARMIES),
        WITH(SIZED, "White\n1 1\n1 2\nBlack\n3 4\n4 3\n", ARMIES),
        WITH(SIZED, "White\nrow,col\n1,1\n1,2\nBlack\nrow,col\n3,4\n4,3\n", ARMIES),
        WITH(SIZED, "White: (1, 1) (1, 2)\nBlack: (3, 4) (4, 3)\n\nWhite: (1, 1)\nBlack: (2, 3)\n",
             SEVERAL_ARMIES),
        WITH(SIZED, "White queen 1 at (1, 1)\nWhite queen 2 at (1, 2)\nBlack: (3, 4) (4, 3)\n",
             ARMIES),
        WITH(SIZED, "{'white': [(1, 1), (1, 2)], 'black': [(3, 4), (4, 3)]}", ARMIES),
        WITH(SIZED, "white = [(1, 1), (1, 2)]; black = [(3, 4), (4, 3)];", ARMIES),
        WITH(ANY, "{\"n\": 4, \"white\": [[1, 1], [1, 2]], \"black\": [[3, 4], [4, 3]]}", ARMIES),
        WITH(ANY, "{\"white\": [[1,0,0],[0,0,0],[0,0,0]], \"black\": [[0,0,0],[0,0,1],[0,0,0]]}",
             "3: 11 against 23"),
        WITH(ANY, "White:\n1 0 0\n0 0 0\n0 0 0\n\nBlack:\n0 0 0\n0 0 1\n0 0 0\n",
             "3: 11 against 23"),
        WITH(TWO, "White queens\nQ..\n...\n...\nBlack queens\n...\n..Q\n...\n", "3: 11 against 23"),
        WITH(TWO, "w =\n[[1 0 0]\n [0 0 0]\n [0 0 0]]\nb =\n[[0 0 0]\n [0 0 1]\n [0 0 0]]\n",
             "3: 11 against 23"),
        WITH(ANY, "white: 2\nblack: 2\nWW..\n....\n...B\n..B.\n", ARMIES),
        WITH(ANY, "n: 3\nBlack: (2, 3)\n", "3: against 23"), IS("White: b4 d3 a2 c1", SOLUTION),
        WITH(ANY, "Ww..\n....\n...B\n..B.\n",
             "f:1: 'w' may be a queen or a square; write W, B or '.'"),
        WITH(TWO, "White: (1, 1)\nBlack: (2, 3)\n",
             "f:2: the two armies need one size for their board; give it with -n"),
        WITH(SIZED, "White: (1, 1)\nWhite: (1, 2)\n",
             "f:2: one colour comes twice; give all of white, then all of black"),
        WITH(.n = 3, "White: (1, 1)\nBlack: (2, 3)\n",
             "f:2: the board has two colours, which only peaceable takes"));
}

#define SQUARES .n = 4, .form = QS_FORM_SQUARES

static void reads_square_numbers_only_when_told(void **state)
{
    CHECK(
        WITH(SQUARES, "[2, 8, 9, 15]", SOLUTION), WITH(SQUARES, "2\n8\n9\n15\n", SOLUTION),
        WITH(SQUARES, "2 8\n9 15\n", SOLUTION), WITH(SQUARES, "2 8 9 15\n3 5 12 14\n", BOTH),
        WITH(SQUARES, "[[2, 8], [3]]", "4: 12 24 / 4: 13"),
        WITH(SQUARES, "{\"boards\": [[2, 8, 9, 15], [3, 5, 12, 14]]}", BOTH),
        {"1 7 8 14", SOLUTION, {.n = 4, .form = QS_FORM_SQUARES_FROM_0}},
        WITH(SQUARES, "0 7",
             "f:1: there is no square 0; if they are counted from 0, use --read-as squares-from-0"),
        WITH(.form = QS_FORM_SQUARES, "2 8 9 15",
             "f:1: square numbers need the board's size; give it with -n"),
        WITH(.n = 4, "[2, 8, 9, 15]",
             "f:1: if these are the numbers of squares, say so with --read-as squares or --read-as "
             "squares-from-0"),
        WITH(.n = 5, "[12, 24]",
             "f:1: these numbers give different boards as cells and as squares; choose with "
             "--read-as cells or --read-as squares"),
        WITH(.n = 5, "12, 24", "5: 12 24"), WITH(.n = 4, "[12, 24, 31, 43]", SOLUTION));
}

#define WORD_IN_ROW                                                                                \
    "a word stands in what looks like a row; mend that cell, or put '# ' before a title or a note"
#define NO_SQUARE "this line of the table lacks its row or its column"

static void each_line_of_a_table_is_a_row_or_an_error(void **state)
{
    CHECK(IS("row,col\n#REF!,2\n2,1\n", "f:2: expected a row or column number at '#REF!,2'"),
          IS("row,col\n1,2\nnone\n2,1\n", "f:3: expected a row or column number at 'none'"),
          IS("row,col\n1,2\n2,1\nsome,words\n",
             "f:4: expected a row or column number at 'some,words'"),
          IS("row,col\n1,\n2,\n", "f:2: " NO_SQUARE), IS("row,col\n1,2\n,1\n", "f:3: " NO_SQUARE),
          IS("row\n1\n2\n", "f:1: the table has a row for each queen, but no column"),
          IS("row,col\n1,1\n-,-\n", "f:3: " NO_SQUARE),
          IS("row,col\n$1,1\n2,2\n", "f:2: expected a row or column number at '$1,1'"),
          IS("1,2\nErr:502,1\n", "f:2: " WORD_IN_ROW),
          IS("1 2\n2 4\n3 1\nError 3\n", "f:4: " WORD_IN_ROW),
          IS("2\n4\nError\n3\n", "f:3: " WORD_IN_ROW),
          IS("1,2\n#bad,1\n", "f:2: expected a row or column number at '#bad,1'"),
          IS("1,#N/A\n2,1\n", "f:1: expected a row or column number at '#N/A'"),
          IS("first,2\n2,1\n", "f:1: " WORD_IN_ROW), IS("[two, 4, 1, 3]", "f:1: " WORD_IN_ROW),
          IS("2,,1,3", "f:1: an entry of the list is missing; for a row without a queen, write -1"),
          IS("0,1,0\n0,,0\n1,0,0\n",
             "f:1: one square of this grid is blank, and no other; give it a mark"),
          IS("Queen 1: (1, 2)\nQueen 2: (2, ?)\n",
             "f:2: this line and the one above are labelled alike, but one lacks a number"),
          IS("row,col\n1,2\n#9,9\n\n2,1\n,\n\n[2 rows x 2 columns]\n", "2: 12 21"),
          IS("First\nrow col\n1 1\nSecond\ncol row\n2 1\n1 2\n", "1: 11 / 2: 12 21"),
          IS("Trial 1\n1 2\n2 1\nTrial 2\n1 1\n2 2\n", "2: 12 21 / 2: 11 22"),
          IS("-1 -1 3 -1", "4: 34"), IS("[4, -1, -1, 1]", "4: 14 41"), IS("1 2, 2 1", "2: 12 21"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_python),
        cmocka_unit_test(reads_numpy),
        cmocka_unit_test(reads_tables),
        cmocka_unit_test(reads_r_matlab_and_julia),
        cmocka_unit_test(reads_solvers_of_constraints),
        cmocka_unit_test(reads_other_languages),
        cmocka_unit_test(reads_textbook_programs),
        cmocka_unit_test(skips_nothing_that_could_be_a_board),
        cmocka_unit_test(refuses_what_has_two_readings),
        cmocka_unit_test(reads_two_colours),
        cmocka_unit_test(reads_armies_by_number_and_by_name),
        cmocka_unit_test(reads_square_numbers_only_when_told),
        cmocka_unit_test(each_line_of_a_table_is_a_row_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
