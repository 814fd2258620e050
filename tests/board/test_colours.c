/* Boards of two colours in copies, sets and JSON. */
#include "tests/support/test.h"

#include "board/board.h"
#include "board/board_json.h"
#include "board/set.h"

/* One white and one black queen, on squares numbered from 0. */
static qs_board pair_on(int n, int white, int black)
{
    qs_error error = {0};
    qs_board board = {.n = n};
    assert_ok(qs_board_add(&board, white / n + 1, white % n + 1, &error));
    assert_ok(qs_board_open_black(&board, &error));
    assert_ok(qs_board_add(board.black, black / n + 1, black % n + 1, &error));
    return board;
}

/* With the swap, the classes are those of two squares without colours: OEIS A014409. */
static void classes_include_the_swap_of_colours(void **state)
{
    (void)state;
    static const size_t classes[] = {[2] = 2, 8, 21, 49};
    qs_error error = {0};
    for (int n = 2; n <= 5; n++) {
        qs_board_set by_class = {.by_class = true}, every = {0};
        for (int i = 0; i < n * n * n * n; i++) {
            qs_board board = pair_on(n, i / (n * n), i % (n * n));
            const bool apart = qs_board_repeat(&board) == NULL;
            assert_int_equal(apart, i / (n * n) != i % (n * n));
            assert_ok(!apart || (qs_board_set_add(&by_class, &board, &error) &&
                                 qs_board_set_add(&every, &board, &error)));
            qs_board_release(&board);
        }
        assert_int_equal(by_class.count, classes[n]);
        assert_int_equal(by_class.total, n * n * (n * n - 1));
        assert_int_equal(every.count, by_class.total);
        qs_board_set_release(&by_class);
        qs_board_set_release(&every);
    }
}

static void copies_and_json_keep_the_colours(void **state)
{
    (void)state;
    qs_error error = {0};
    qs_board board = pair_on(3, 0, 9), copy = {.n = 3};
    assert_ptr_equal(qs_board_stray(&board), board.black->queens);
    json_t *object = qs_json_with_board(json_object(), &board);
    assert_ok(qs_board_from_json(&copy, object, &error));
    assert_int_equal(qs_board_compare(&copy, &board), 0);

    const qs_board white = qs_board_white(&board);
    assert_ok(qs_board_copy(&copy, &white, &error));
    assert_null(copy.black);
    assert_int_not_equal(qs_board_compare(&copy, &board), 0);
    json_decref(object);
    qs_board_release(&board);
    qs_board_release(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_include_the_swap_of_colours),
        cmocka_unit_test(copies_and_json_keep_the_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
