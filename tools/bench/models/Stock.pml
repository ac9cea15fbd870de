/* A stock of goods, moved in lots of up to 10,000. QUESTION chooses what is asserted. */
#define holds_cover (reserved <= onHand)
#define holds_books (received == onHand + shipped)
#define fails_backlog (reserved < 250000)

int onHand, reserved, received, shipped;

active proctype stock() {
  short lot;
  do
  :: atomic {
       select(lot : 1 .. 10000);
       if
       :: received <= 2000000000 - lot -> received = received + lot; onHand = onHand + lot
       :: reserved + lot <= onHand -> reserved = reserved + lot
       :: lot <= reserved -> reserved = reserved - lot; onHand = onHand - lot; shipped = shipped + lot
       :: lot <= reserved -> reserved = reserved - lot
       :: skip
       fi;
       lot = 0;
       assert(QUESTION)
     }
  od
}
