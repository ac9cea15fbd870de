/* Two counters, of which the second follows the first. QUESTION chooses what is asserted. */
#define holds_behind (y <= x)
#define fails_at_once (x < 2 || y > 0)
#define fails_late (y != 5000)
#define dead_ahead (!(y > x))

int x, y;

active proctype counters() {
  do
  :: d_step { x < 100000 -> x++; assert(QUESTION) }
  :: d_step { y < x -> y++; assert(QUESTION) }
  od
}
