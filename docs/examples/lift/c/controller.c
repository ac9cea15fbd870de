#include "controller.h"

struct lift lift;

static void enter(enum mode mode) {
  static const uint16_t durations[] = {
      [OPEN] = 5000, [CLOSING] = 1000, [MOVING] = 2000, [EVACUATING] = 2000, [EVACUATED] = 0};
  lift.mode = mode;
  lift.time_left = mode == OPEN && lift.bug == EARLY_CLOSE ? 4900 : durations[mode];
  lift.reopenings = mode == OPEN || mode == CLOSING ? lift.reopenings : 0;
  lift.going_up = lift.going_up || mode == IDLE;
}

static void open_for(enum mode mode) {
  if (lift.bug != SHUT_IN_FIRE || lift.mode != EVACUATING)
    doors_open();
  enter(mode);
}

static void depart(void) {
  bool above = lift.requests >> (lift.floor + 1), below = lift.requests & ((1 << lift.floor) - 1);
  lift.going_up = lift.going_up ? above : !below;
  motor_drive(lift.going_up);
  enter(MOVING);
}

static void reach_next_floor(void) {
  uint8_t left = lift.floor;
  lift.floor += lift.going_up ? 1 : -1;
  if (lift.mode == MOVING && !(lift.requests & 1 << lift.floor)) {
    enter(MOVING);
    return;
  }
  lift.requests &= ~(1 << lift.floor);
  motor_brake(lift.bug == WRONG_FLOOR ? left : lift.floor);
  open_for(lift.mode == MOVING ? OPEN : EVACUATED);
}

void lift_init(enum bug bug) {
  lift.bug = bug;
  lift.floor = lift.requests = 0;
  enter(IDLE);
}

void lift_request(uint8_t floor) {
  if (lift.mode >= EVACUATING)
    return;
  if (floor != lift.floor || lift.mode == MOVING)
    lift.requests |= 1 << floor;
  if (lift.mode == IDLE && lift.requests)
    depart();
  else if (lift.mode == IDLE)
    open_for(lift.bug == HASTY_DOORS ? CLOSING : OPEN);
}

void lift_obstruct(void) {
  if (lift.mode == CLOSING && lift.reopenings < (lift.bug == EXTRA_REOPENING ? 3 : 2)) {
    ++lift.reopenings;
    open_for(OPEN);
  } else if (lift.mode == CLOSING) {
    buzzer_sound();
  }
}

void lift_fire_alarm(void) {
  lift.requests = 0;
  if (lift.mode == MOVING)
    enter(EVACUATING);
  else if (lift.mode < EVACUATING)
    open_for(EVACUATED);
}

void lift_all_clear(void) {
  if (lift.mode == EVACUATED)
    enter(lift.bug == WRONG_TARGET ? IDLE : OPEN);
}

void lift_tick(void) {
  if (lift.time_left == 0 || --lift.time_left > 0)
    return;
  if (lift.mode == OPEN && lift.load_kg > (lift.bug == LOAD_LIMIT ? 629 : 630)) {
    buzzer_sound();
    enter(OPEN);
  } else if (lift.mode == OPEN) {
    doors_close();
    enter(CLOSING);
  } else if (lift.mode != CLOSING) {
    reach_next_floor();
  } else if (lift.requests) {
    depart();
  } else {
    enter(IDLE);
  }
}
