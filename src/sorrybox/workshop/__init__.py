"""The maze workshop: measuring a maze's fairness, balancing it, and making new mazes.

Long jobs are generators that pause every few milliseconds, so whoever runs one can share the processor, show
progress or drop it. They count work in turns played, never in seconds, so a seed always gives one result.
"""
