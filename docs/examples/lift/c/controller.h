// The lift's controller as firmware, with the bugs of ../Controller.h.
#ifndef CONTROLLER_H
#define CONTROLLER_H

#include <stdbool.h>
#include <stdint.h>

enum bug {
  NO_BUG,
  EARLY_CLOSE,
  LOAD_LIMIT,
  EXTRA_REOPENING,
  WRONG_FLOOR,
  SHUT_IN_FIRE,
  WRONG_TARGET,
  HASTY_DOORS
};
enum mode { IDLE, OPEN, CLOSING, MOVING, EVACUATING, EVACUATED };

extern struct lift {
  enum bug bug;
  enum mode mode;
  /// In milliseconds, or 0 without a timer.
  uint16_t time_left;
  uint16_t load_kg;
  /// A bit for each floor.
  uint8_t requests;
  uint8_t floor, reopenings;
  bool going_up;
} lift;

void lift_init(enum bug bug);
void lift_request(uint8_t floor);
void lift_obstruct(void);
void lift_fire_alarm(void);
void lift_all_clear(void);
/// To be called every millisecond.
void lift_tick(void);

// The board's drivers. In a test, the adapter stands in for them.
void motor_drive(bool up);
void motor_brake(uint8_t floor);
void doors_open(void);
void doors_close(void);
void buzzer_sound(void);

#endif
