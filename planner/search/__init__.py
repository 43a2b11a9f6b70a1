"""The mastermind: candidates, allocation, rollouts and their explanation."""
