"""What a trained model needs in order to run.

A saved script gets its own copy of the definitions that its model uses. So this folder
imports nothing from the rest of the package, and no two of its top-level names are the
same. Saved models name the classes in ``reading`` and ``steps``, so those two files
must stay where they are.
"""
