"""The Review step: findings, the changes of a reviser, and score sheets."""
