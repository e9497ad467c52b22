"""Random histories of ordinary corrections, played through the API and through a calculator.

`world` is where each starts, `chance` picks its steps, `steps` plays them, and `rest` finishes the
work and checks the bills. `entries`, `reads`, `periods` and `calculator` import nothing of
Larkspur.
"""
