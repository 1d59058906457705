# Prints what the C files that it is given depend on, one to a line:
#
#     FILE includes OTHER
#     FILE calls OTHER FUNCTION     for pm_ functions; taking the address counts too
#
# It reads the text, so it sees the code of every build at once. It relies on clang-format: only
# the head of a declaration starts in the first column.

function resolved(file, included,    parts, count, i, depth, kept, path) {
    sub(/[^\/]*$/, "", file)
    count = split(file included, parts, "/")
    for (i = 1; i <= count; i++) {
        if (parts[i] == ".." && depth > 0) depth--
        else if (parts[i] != ".") kept[++depth] = parts[i]
    }
    for (i = 1; i <= depth; i++) path = path (i > 1 ? "/" : "") kept[i]
    return path
}

# The line without its comments, strings and characters.
function code_of(line,    code, end, token) {
    while (1) {
        if (in_comment) {
            end = index(line, "*/")
            if (!end) return code
            line = substr(line, end + 2)
            in_comment = 0
        }
        if (!match(line, /\/[*\/]|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) return code line
        code = code substr(line, 1, RSTART - 1) " "
        token = substr(line, RSTART, RLENGTH)
        if (token == "//") return code
        in_comment = token == "/*"
        line = substr(line, RSTART + RLENGTH)
    }
}

function note_uses(code,    words, count, i) {
    count = split(code, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) if (words[i] ~ /^pm_/) uses[FILENAME " " words[i]] = 1
}

!in_comment && /^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, quoted, "\"")
    print FILENAME, "includes", resolved(FILENAME, quoted[2])
}

{
    code = code_of($0)
    if (code ~ /^[A-Za-z_]/) {
        head = code
        sub(/[{=].*/, "", head)
        code = substr(code, length(head) + 1)
        declared = ""
        if (match(" " head, /[ *]pm_[A-Za-z0-9_]+\(/)) declared = substr(head, RSTART, RLENGTH - 2)
        if (head ~ /;/) declared = ""
    }
    if (declared != "" && match(code, /[{;]/)) {
        if (substr(code, RSTART, 1) == "{") homes[declared] = homes[declared] " " FILENAME
        declared = ""
    }
    note_uses(code)
}

END {
    for (use in uses) {
        split(use, pair, " ")
        count = split(homes[pair[2]], files, " ")
        for (i = 1; i <= count; i++) print pair[1], "calls", files[i], pair[2]
    }
}
