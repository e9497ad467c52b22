"""Random histories of ordinary corrections, played through the API and through a calculator.

`world` is where each starts, `chance` picks its steps, `history` plays them, and `rest` finishes
the work and checks the bills. `entries` and `calculator` import nothing of Larkspur.
"""
