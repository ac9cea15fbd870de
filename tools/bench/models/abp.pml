/* The alternating-bit system of docs/examples/abp, untimed, without payloads or scratch variables.
   One process makes every step, so that SPIN's states are Ambit's configurations.
   Compile with -DK=n for the bound on the N queues. */
#define SEND 0
#define WAIT 1
#define RECV 2
#define ACK 2 /* A packet is its bit, plus this if it is an acknowledgement. */

byte user[2] = {SEND, WAIT};
bit awaiting[2], sendseq[2], recvseq[2], answered[2];
byte buffered[2];
chan requests[2] = [2] of {bit}; /* 1 to send, 0 to receive */
chan arriving[2] = [K] of {byte};
chan leaving[2] = [K] of {byte};
byte packet; /* Is 0 between steps. */

#define STATION(i) \
  :: d_step { user[i] == SEND -> requests[i]!1; user[i] = WAIT } \
  :: d_step { user[i] == WAIT -> requests[i]!0; user[i] = RECV } \
  :: d_step { user[i] == RECV && answered[i] -> answered[i] = 0; user[i] = SEND } \
  :: d_step { !awaiting[i] && requests[i]?[1] && nfull(leaving[i]) -> \
              requests[i]?_; leaving[i]!sendseq[i]; awaiting[i] = 1 } \
  :: d_step { awaiting[i] && nfull(leaving[i]) -> leaving[i]!sendseq[i] } \
  :: d_step { arriving[i]?[ACK] || arriving[i]?[3] -> arriving[i]?packet; \
              if :: awaiting[i] && packet == ACK + sendseq[i] -> \
                      awaiting[i] = 0; sendseq[i] = 1 - sendseq[i] \
                 :: else fi; packet = 0 } \
  :: d_step { (arriving[i]?[0] || arriving[i]?[1]) && nfull(leaving[i]) -> \
              arriving[i]?packet; leaving[i]!ACK + packet; \
              if :: packet == recvseq[i] -> buffered[i]++; recvseq[i] = 1 - recvseq[i] \
                 :: else fi; packet = 0 } \
  :: d_step { requests[i]?[0] && buffered[i] > 0 -> requests[i]?_; buffered[i]--; answered[i] = 1 } \
  :: d_step { nempty(leaving[i]) && nfull(arriving[1 - i]) -> \
              leaving[i]?packet; arriving[1 - i]!packet; packet = 0 } \
  :: d_step { nempty(leaving[i]) -> leaving[i]?_ }

active proctype system() {
  do
  STATION(0)
  STATION(1)
  od
}
