"""A CP-SAT model, handed straight to OR-Tools' solver.

Its `cp_model` wrapper would import pandas and numpy, which take four times as long to load as the solver does.
"""

from collections.abc import Iterable

from ortools.sat.python import cp_model_helper as sat

_GAP = 0.03
_WORK = 0.05
"""In the solver's deterministic seconds, so that a seed repeats."""
_UNBOUNDED = 2**63 - 1

Variable = int
"""Its index in the model. For a flag, `~flag` is its negation."""
Term = tuple[Variable, int]


class Model:
    def __init__(self) -> None:
        self._proto = sat.CpModelProto()
        self._variables = 0

    def number(self, most: int) -> Variable:
        """A whole number from 0 to `most`."""
        self._proto.variables.add().domain.extend([0, most])
        self._variables += 1
        return self._variables - 1

    def flag(self) -> Variable:
        return self.number(1)

    def exactly_one(self, flags: Iterable[Variable]) -> None:
        self._proto.constraints.add().exactly_one.literals.extend(list(flags))

    def at_most_one(self, flags: Iterable[Variable]) -> None:
        self._proto.constraints.add().at_most_one.literals.extend(list(flags))

    def at_least_one(self, flags: Iterable[Variable]) -> None:
        self._proto.constraints.add().bool_or.literals.extend(list(flags))

    def implies(self, flag: Variable, other: Variable) -> None:
        constraint = self._proto.constraints.add()
        constraint.enforcement_literal.append(flag)
        constraint.bool_and.literals.append(other)

    def at_least(self, least: int, terms: Iterable[Term]) -> None:
        linear = self._proto.constraints.add().linear
        _write(linear, terms)
        linear.domain.extend([least, _UNBOUNDED])

    def cap(self, variable: Variable, terms: Iterable[Term]) -> None:
        """The variable is at most the sum of `terms`."""
        linear = self._proto.constraints.add().linear
        _write(linear, [(variable, 1), *((other, -weight) for other, weight in terms)])
        linear.domain.extend([-_UNBOUNDED - 1, 0])

    def best(self, terms: Iterable[Term], seconds: float) -> list[int] | None:
        """Each variable's value where the sum of `terms` is greatest, or None if nothing was found in time."""
        _write(self._proto.objective, ((variable, -weight) for variable, weight in terms))
        self._proto.objective.scaling_factor = -1.0
        parameters = sat.SatParameters()
        parameters.num_workers = 1
        parameters.linearization_level = 2
        parameters.relative_gap_limit = _GAP
        parameters.max_deterministic_time = _WORK
        parameters.max_time_in_seconds = seconds
        parameters.catch_sigint_signal = False
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        solver = sat.SolveWrapper()
        solver.set_parameters(parameters)
        response = solver.solve(self._proto)  # type: ignore[no-untyped-call]
        is_found = response.status in (sat.CpSolverStatus.OPTIMAL, sat.CpSolverStatus.FEASIBLE)
        return list(response.solution) if is_found else None


def _write(into: "sat.LinearConstraintProto | sat.CpObjectiveProto", terms: Iterable[Term]) -> None:
    weights: dict[Variable, int] = {}
    for variable, weight in terms:
        weights[variable] = weights.get(variable, 0) + weight
    variables = sorted(variable for variable, weight in weights.items() if weight)
    into.vars.extend(variables)
    into.coeffs.extend([weights[variable] for variable in variables])
