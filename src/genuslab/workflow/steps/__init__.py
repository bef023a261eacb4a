"""One module a rule. Its `run` takes paths and settings, and reads and writes the files.

A step reruns when the code of its module, or of any that it imports, changes. So each imports
only what it uses.
"""
