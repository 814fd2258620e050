/* First where the pairs of two classes are cut into quadrants, and then the plan of all cubes. */
#include "search/exact/cubes.h"

#include "base/memory.h"
#include "search/exact/choices.h"

#include <assert.h>
#include <math.h>

/* What fitting a box costs, in table entries. */
enum { BOX_COST = 50000 };

static int far_members(qs_set_class sets)
{
    return sets.size - sets.near - sets.middle;
}

static uint64_t class_sets(qs_set_class sets, int n)
{
    return qs_choose(n / 2, sets.near) * qs_choose(n / 2, far_members(sets));
}

/* The lists' summed length and the number of bands, if the class is cut there. The columns fill
 * whole batches of lanes. */
static void measure_cut(qs_set_class sets, int n, int cut, size_t batch, double *length, int *bands)
{
    *length = *bands = 0;
    for (int outer = 0; outer <= sets.near; outer++) {
        const uint64_t before = qs_choose(cut, outer);
        const uint64_t after =
            qs_choose(n / 2 - cut, sets.near - outer) * qs_choose(n / 2, far_members(sets));
        if (before > 0 && after > 0) {
            const uint64_t padded[2] = {(before + batch - 1) / batch * batch,
                                        (after + batch - 1) / batch * batch};
            const int widths[2] = {cut + n / 2, n - cut + n / 2};
            *length += (double)padded[0] * widths[0] / n + (double)padded[1] * widths[1] / n;
            ++*bands;
        }
    }
}

/* A class with most of its members in the near half has one long list if it is cut in the middle.
 * A cut within that half gives shorter lists, but more boxes to fit. With inner searches a box's
 * cost hardly grows beyond that of the largest table that is scanned. */
static void choose_cuts(const qs_search *search, const qs_set_class classes[2],
                        qs_set_family families[2])
{
    const int n = search->shape.n;
    const double most = search->choices == NULL ? (double)search->most_scanned : HUGE_VAL;
    assert(n >= 1 && n <= QS_EXACT_MAX_N);
    double lengths[2][QS_EXACT_MAX_N / 2 + 1] = {{0}}, least = 0;
    int bands[2][QS_EXACT_MAX_N / 2 + 1] = {{0}};
    for (int cut = 0; cut <= n / 2; cut++) {
        measure_cut(classes[0], n, cut, 1, &lengths[0][cut], &bands[0][cut]);
        measure_cut(classes[1], n, cut, QS_LANES, &lengths[1][cut], &bands[1][cut]);
    }
    for (int down = n / 2; down >= n / 4; down--) {
        for (int across = n / 2; across >= n / 4; across--) {
            const double boxes = bands[0][down] * bands[1][across];
            const double cost =
                fmin(lengths[0][down] * lengths[1][across], boxes * most) + boxes * BOX_COST;
            if (least == 0 || cost < least) {
                least = cost;
                families[0].cut = down;
                families[1].cut = across;
            }
        }
    }
}

/* Index 0 is for the rows and 1 for the columns. Their sizes are those of the search's shape. */
static bool search_classes(qs_search *search, const qs_set_class classes[2], qs_error *error)
{
    const int n = search->shape.n;
    qs_set_family families[2] = {{.end = n}, {.end = n}};
    for (int axis = 0; axis < 2; axis++) {
        int *before = families[axis].before;
        for (int place = 1; place < n; place++) {
            before[place] = QS_LOOSE;
        }
        before[n / 2] = classes[axis].near;
        before[n - n / 2] = classes[axis].near + classes[axis].middle;
        before[n] = classes[axis].size;
    }
    choose_cuts(search, classes, families);
    return qs_search_families(search, families, error);
}

/* Every column of the shape holds a queen, and every queen has a seat. Small shapes come first,
 * because they improve on a poor starting board soonest. */
size_t qs_list_shapes(int n, int k, int target, qs_exact_shape shapes[QS_MAX_SHAPES])
{
    assert(1 <= n && n <= QS_EXACT_MAX_N && 0 <= k && k <= n * n);
    size_t count = 0;
    for (int sum = 0; sum <= 2 * n; sum++) {
        for (int rows = sum / 2; rows >= 0 && sum - rows <= n; rows--) {
            const qs_exact_shape shape = {n, k, target, rows, sum - rows};
            if (shape.columns <= k && rows * shape.columns >= k && qs_slack(&shape) >= 0) {
                shapes[count++] = shape;
            }
        }
    }
    return count;
}

/* A mirror swaps a class's near and far halves, so only those with the fuller near half count. */
static int list_classes(int n, int size, qs_set_class classes[QS_EXACT_MAX_N + 2])
{
    int count = 0;
    for (int near = 0; near <= n / 2; near++) {
        for (int middle = 0; middle <= n % 2; middle++) {
            const qs_set_class sets = {size, near, middle};
            if (far_members(sets) >= 0 && far_members(sets) <= near) {
                classes[count++] = sets;
            }
        }
    }
    return count;
}

/* Returns how many cubes the shape has, and gives the classes of the one numbered `wanted`. In a
 * square shape transposing swaps the two classes, so the rows may have the emptier near half. */
static size_t pair_classes(const qs_exact_shape *shape, size_t wanted, qs_set_class classes[2])
{
    qs_set_class rows[QS_EXACT_MAX_N + 2], columns[QS_EXACT_MAX_N + 2];
    const int height = list_classes(shape->n, shape->rows, rows);
    const int width = list_classes(shape->n, shape->columns, columns);
    size_t count = 0;
    for (int down = 0; down < height; down++) {
        for (int across = 0; across < width; across++) {
            if ((shape->rows < shape->columns || rows[down].near <= columns[across].near) &&
                count++ == wanted) {
                classes[0] = rows[down];
                classes[1] = columns[across];
            }
        }
    }
    return count;
}

/* Several boxes to a cube even out the costs, and keep a small run's folder small. */
static void deal_bands(qs_exact_plan *plan)
{
    enum { MOST_CUBES = 4000 }; /* Rounding adds at most one for each shape. */
    size_t total = 0;
    for (qs_planned_shape *at = plan->shapes; at < plan->shapes + plan->shape_count; at++) {
        total += qs_bands_boxes(&plan->bands, &at->shape);
    }
    const size_t per_cube = 4 + total / MOST_CUBES;
    for (qs_planned_shape *at = plan->shapes; at < plan->shapes + plan->shape_count; at++) {
        at->cubes = (qs_bands_boxes(&plan->bands, &at->shape) + per_cube - 1) / per_cube;
    }
}

qs_exact_plan *qs_exact_plan_make(int n, int k, int target, qs_dealing dealing, qs_error *error)
{
    assert(dealing != QS_BY_CLASSES_OF_ARMIES || k == target);
    qs_exact_plan *plan = qs_alloc(1, sizeof *plan, error);
    if (plan == NULL) {
        return NULL;
    }
    plan->dealing = dealing;
    qs_exact_shape shapes[QS_MAX_SHAPES];
    const size_t count = qs_list_shapes(n, k, target, shapes);
    for (const qs_exact_shape *shape = shapes; shape < shapes + count; shape++) {
        qs_set_class unused[2];
        if (dealing != QS_BY_CLASSES_OF_ARMIES || shape->rows + shape->columns <= n) {
            plan->shapes[plan->shape_count++] =
                (qs_planned_shape){.shape = *shape, .cubes = pair_classes(shape, 0, unused)};
        }
    }
    if (dealing == QS_BY_BANDS) {
        if (!qs_bands_make(&plan->bands, n, n <= 32 ? 2048 : QS_MAX_SIDE, error)) {
            qs_exact_plan_free(plan);
            return NULL;
        }
        deal_bands(plan);
    }
    for (size_t index = 0; index < plan->shape_count; index++) {
        plan->shapes[index].first_cube = plan->cube_count;
        plan->cube_count += plan->shapes[index].cubes;
    }
    return plan;
}

void qs_exact_plan_free(qs_exact_plan *plan)
{
    free(plan == NULL ? NULL : plan->bands.records);
    free(plan);
}

const qs_planned_shape *qs_exact_plan_shape(const qs_exact_plan *plan, size_t cube)
{
    const qs_planned_shape *planned = plan->shapes;
    while (cube >= planned->first_cube + planned->cubes) {
        planned++;
    }
    return planned;
}

void qs_exact_plan_classes(const qs_exact_plan *plan, size_t cube, qs_set_class classes[2])
{
    assert(plan->dealing != QS_BY_BANDS);
    const qs_planned_shape *planned = qs_exact_plan_shape(plan, cube);
    const size_t wanted = cube - planned->first_cube;
    const size_t count = pair_classes(&planned->shape, wanted, classes);
    assert(wanted < count);
}

bool qs_exact_plan_search(const qs_exact_plan *plan, size_t cube, qs_search *search,
                          qs_error *error)
{
    if (plan->dealing == QS_BY_BANDS) {
        const qs_planned_shape *planned = qs_exact_plan_shape(plan, cube);
        return qs_bands_search(&plan->bands, cube - planned->first_cube, planned->cubes, search,
                               error);
    }
    const qs_exact_shape *shape = &search->shape;
    qs_set_class classes[2] = {{0}};
    qs_exact_plan_classes(plan, cube, classes);
    const qs_pair_count pairs =
        (qs_pair_count)class_sets(classes[0], shape->n) * class_sets(classes[1], shape->n);
    const int symmetries = (far_members(classes[0]) < classes[0].near) +
                           (far_members(classes[1]) < classes[1].near) +
                           (shape->rows == shape->columns && classes[0].near < classes[1].near);
    search->counts.skipped += (pairs << symmetries) - pairs;
    const int heading[] = {shape->n,        shape->k,        shape->target,
                           classes[0].size, classes[0].near, classes[0].middle,
                           classes[1].size, classes[1].near, classes[1].middle};
    for (size_t at = 0; search->choices != NULL && at < QS_LENGTH(heading); at++) {
        qs_write_choice(search->choices, heading[at]);
    }
    if (qs_slack(shape) < 0) {
        search->counts.pruned += pairs;
        return true;
    }
    return search_classes(search, classes, error);
}
