// Connects the C tests of Lift.amb to the controller.
#include "lift_adapter.h"

#include "controller.h"

#if __STDC_HOSTED__
#include <stdlib.h>
#include <string.h>

static enum bug planted_bug(void) {
  static const char *const names[] = {"",           "early-close",  "load-limit",   "extra-reopening",
                                      "wrong-floor", "shut-in-fire", "wrong-target", "hasty-doors"};
  const char *name = getenv("LIFT_BUG");
  for (enum bug bug = NO_BUG; bug <= HASTY_DOORS; ++bug)
    if (strcmp(name ? name : "", names[bug]) == 0)
      return bug;
  LiftModel_fail("LIFT_BUG names no bug");
  return NO_BUG;
}
#else
static enum bug planted_bug(void) { return NO_BUG; }
#endif

void motor_drive(bool up) {
  LiftModel_emit_drive(up ? LiftModel_Direction_Up : LiftModel_Direction_Down);
}
void motor_brake(uint8_t floor) { LiftModel_emit_brake(floor); }
void doors_open(void) { LiftModel_emit_openDoors(); }
void doors_close(void) { LiftModel_emit_closeDoors(); }
void buzzer_sound(void) { LiftModel_emit_buzz(); }

void LiftModel_reset(void) { lift_init(planted_bug()); }
void LiftModel_request(LiftModel_Floor floor) { lift_request((uint8_t)floor); }
void LiftModel_obstruct(void) { lift_obstruct(); }
void LiftModel_fireAlarm(void) { lift_fire_alarm(); }
void LiftModel_allClear(void) { lift_all_clear(); }
void LiftModel_setLoadKg(int32_t value) { lift.load_kg = (uint16_t)value; }

void LiftModel_advance(int64_t milliseconds) {
  for (; milliseconds > 0 && lift.time_left > 0; --milliseconds)
    lift_tick();
}

// Observers are optional. With them, a test fails at the step that goes wrong.
static bool is_active(LiftModel_BasicState state) {
  static const LiftModel_BasicState states[] = {
      LiftModel_State_Idle,   LiftModel_State_Open,       LiftModel_State_Closing,
      LiftModel_State_Moving, LiftModel_State_Evacuating, LiftModel_State_Evacuated};
  return state == states[lift.mode];
}

static bool get_position(LiftModel_Floor *value) {
  *value = lift.floor;
  return true;
}

const LiftModel_Observers LiftModel_observers = {.isActive = is_active, .getPosition = get_position};
