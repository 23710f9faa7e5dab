# Counts the instructions of each pair of functions in PTX, and fails if the library's takes more.
/^\.visible \.func/ { name = $NF; sub(/\(.*/, "", name) }
/^}/ { name = "" }
# Moving parameters and results is not arithmetic.
name && /^\t[a-z@]/ && !/\.param|^\tret/ { count[name]++ }
END {
    printf "%-32s %8s %8s\n", "PTX instructions", "library", "by hand"
    for (name in count) if (sub(/_library$/, "", name)) {
        ours = count[name "_library"]; theirs = count[name "_hand"] + 0; pairs++
        printf "%-32s %8d %8d%s\n", name, ours, theirs, (ours > theirs ? "  error: more" : "") | "sort"
        failed += ours > theirs
    }
    exit failed || !pairs
}
