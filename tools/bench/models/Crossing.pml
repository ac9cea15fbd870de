/* A train, a gate and a walker, with a timer each. Time passes by the millisecond.
   QUESTION chooses what is asserted. */
#define holds_down (train != Inside || gate == Down)
#define fails_walker (!(train == Inside && walker == Walking))

mtype = { Far, Near, Inside, Up, Warning, Lowering, Down, Raising, Standing, Waiting, Walking };
mtype train = Far, gate = Up, walker = Standing;
/* The milliseconds that are left, or 0 where no timer runs. */
short trainLeft, gateLeft, walkerLeft;

inline tick() {
  if
  :: trainLeft == 1 && train == Near -> train = Inside; trainLeft = 20000
  :: trainLeft == 1 && train == Inside -> train = Far; trainLeft = 0
  :: trainLeft > 1 -> trainLeft--
  :: else
  fi;
  if
  :: gateLeft == 1 && gate == Warning -> gate = Lowering; gateLeft = 20037
  :: gateLeft == 1 && gate == Lowering -> gate = Down; gateLeft = 0
  :: gateLeft == 1 && gate == Raising -> gate = Up; gateLeft = 0
  :: gateLeft > 1 -> gateLeft--
  :: else
  fi;
  if
  :: gate == Down && train == Far -> gate = Raising; gateLeft = 7919
  :: else
  fi;
  if
  :: walkerLeft == 1 && walker == Waiting -> walker = Walking; walkerLeft = 17040
  :: walkerLeft == 1 && walker == Walking -> walker = Standing; walkerLeft = 0
  :: walkerLeft > 1 -> walkerLeft--
  :: else
  fi
}

active proctype crossing() {
  do
  :: d_step { gate == Up -> train = Near; trainLeft = 30011; gate = Warning; gateLeft = 9973 }
  :: d_step { walker == Standing && gate != Down && gate != Lowering -> walker = Waiting; walkerLeft = 3000 }
  :: d_step { tick(); assert(QUESTION) }
  od
}
