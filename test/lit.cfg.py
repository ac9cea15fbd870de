# Run through build/bin/ambit-lit, which names the build's settings in the parameter `site`.
import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "Inputs"))
from strict_shell import StrictShellTest  # noqa: E402

config = globals()["config"]
lit_config = globals()["lit_config"]
lit_config.load_config(config, lit_config.params["site"])

config.name = "Ambit"
config.test_format = StrictShellTest()
config.suffixes = [".test", ".amb", ".stl"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools, os.environ["PATH"]])
config.environment["HOME"] = os.environ.get("HOME", config.test_exec_root)

root = os.path.dirname(config.test_source_root)
config.substitutions += [
    ("%examples", f"{root}/docs/examples"),
    ("%inputs", f"{root}/test/Inputs"),
    ("%corpus", config.corpus),
    ("%root", root),
    ("%build", config.build_dir),
    ("%cxx", f"ccache {config.cxx}"),
    ("%python", sys.executable),
    # `%exits 2 COMMAND` succeeds only if the command ends with that status.
    ("%exits", f"{root}/test/Inputs/exits"),
    # These end with 2 if a file is missing, which must not pass for "no match".
    (r"(?<![\w-])not (?=(?:grep|cmp|diff) )", f"{root}/test/Inputs/exits 1 "),
    # `COMMAND | %json KEY=VALUE...` checks members of the JSON that the command can write.
    ("%json", f"{sys.executable} -S {root}/test/Inputs/field"),
]
if os.path.isdir(config.corpus):
    config.available_features.add("corpus")
if config.is_sanitized:
    config.available_features.add("sanitizer")
    config.environment.update(
        {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")})
