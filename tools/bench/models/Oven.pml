/* The twin of Oven.amb. Only one timer runs at a time, so it may expire at any moment. */
mtype = { Setting, Heating, Paused, Done };
mtype mode = Setting;
bool open, locked;
byte minutes, level, clock, lamp;

active proctype oven() {
end: do
  :: d_step { !open && !locked -> open = 1; mode = (mode == Heating -> Paused : mode) }
  :: d_step { open -> open = 0 }
  :: d_step { mode == Setting && minutes < 59 -> minutes++ }
  :: d_step { mode == Setting && minutes > 0 -> minutes-- }
  :: d_step { mode == Setting -> level = (level + 1) % 10 }
  :: d_step { (mode == Setting && minutes > 0 || mode == Paused) && !open -> mode = Heating }
  :: d_step { mode != Setting -> mode = Setting }
  :: d_step { mode == Heating -> minutes--; mode = (minutes == 0 -> Done : Heating) }
  :: d_step { mode == Done -> mode = Setting }
  :: d_step { lamp = (lamp + 1) % 3 }
  :: d_step { locked = !locked }
  :: d_step { clock = (clock + 1) % 24 }
  od
}
