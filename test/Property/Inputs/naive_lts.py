"""A plain interpreter of labelled transition systems. A configuration is the name of a state."""
from naive import CUT_OFF, Outcome
from stimuli import Interface

LONGEST_REPLY = 6


def events(names):
    return tuple((name, ()) for name in names)


class LtsMachine:
    """A step is one transition. A stimulus without an input lets the implementation move."""

    def __init__(self, lts):
        self.model, self.outputs = lts, {}
        self.interface = Interface(dict.fromkeys(lts.inputs + lts.conditions, ()))

    def arcs(self, state, stimulus=None):
        return [arc for arc in self.model.arcs if (arc.source, arc.stimulus) == (state, stimulus)]

    def start(self):
        return [Outcome(self.model.initial, entered=(self.model.initial,))]

    def outcomes(self, state, stimulus):
        arcs = self.arcs(state, *(name for name, _ in stimulus.inputs))
        return [Outcome(arc.target, events(arc.outputs), (arc,), (arc.target,))
                for arc in arcs if stimulus.wait is None] or [Outcome(state)]

    def deadlines(self, _):
        return []

    def state_names(self, state):
        return [state]

    def visible(self, state):
        return state

    def is_proper_end(self, state):
        return state in self.model.finals or self.model.is_use_case


class ReplyingLts(LtsMachine):
    """A step is an input or a condition, and a whole reply to it."""

    def start(self):
        return self.replies(super().start())

    def outcomes(self, state, stimulus):
        if not stimulus.inputs:
            return [Outcome(state)]
        return self.replies(super().outcomes(state, stimulus))

    def silently_reached(self, state):
        reached = [state]
        for each in reached:
            reached += {arc.target for arc in self.arcs(each) if not arc.outputs} - set(reached)
        return reached

    def may_rest(self, state):
        """A condition is no input, so it does not keep the implementation from moving on."""
        def takes_input(source):
            return any(self.arcs(source, name) for name in self.model.inputs)

        def only_moves_silently(source):
            return (self.arcs(source) and not takes_input(source)
                    and not any(arc.outputs for arc in self.arcs(source)))

        return (not self.arcs(state) or takes_input(state)
                or all(map(only_moves_silently, self.silently_reached(state))))

    def replies(self, beginnings):
        partial = list(dict.fromkeys((each.config, each.outputs) for each in beginnings))
        for state, outputs in partial:
            if len(outputs) > LONGEST_REPLY:
                return [Outcome(CUT_OFF)]
            for arc in self.arcs(state):
                if (longer := (arc.target, outputs + events(arc.outputs))) not in partial:
                    partial.append(longer)
        return [Outcome(state, outputs) for state, outputs in partial if self.may_rest(state)]
