# Lists the public names and the OWNER.FIELDs in what `cc -E -dD` makes of the headers.

function list_names(text) {
    while (match(text, /[A-Za-z0-9_]+/)) {
        word = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        sub(/_needs_library_.*/, "", word)
        if (word ~ /^(pm|PM)_/ && word !~ /^(pm_switch_check|PM_KEPT)$/) print word
    }
}

function list_fields(owner, body,    members, declarators, i, j, count, parts) {
    count = split(body, members, ";")
    for (i = 1; i < count; i++) {
        if (match(members[i], /\(\*[A-Za-z0-9_]+\)/)) members[i] = substr(members[i], RSTART + 2, RLENGTH - 3)
        gsub(/\[[^]]*\]/, "", members[i])
        parts = split(members[i], declarators, ",")
        for (j = 1; j <= parts; j++) {
            sub(/.*[ *]/, "", declarators[j])
            print owner "." declarators[j]
        }
    }
}

/^# [0-9]+ "/ { ours = /include\/pixelmove\/[a-z_0-9]+\.h"/; next }
!ours { next }
{ list_names($0) }
/^#/ { next }

/^(typedef )?struct( [a-z_0-9]+)? \{/ { inside = 1; body = ""; tag = $2; next }
# A struct inside another is the library's own, as is a camera's memory.
inside && /^ +struct \{/ { nested = 1 }
nested && /^ +\}/ { nested = 0 }
inside && /^\}/ {
    owner = NF > 1 ? substr($2, 1, length($2) - 1) : tag
    if (owner != "pm_camera_memory") list_fields(owner, body)
    inside = 0
}
inside && !nested { body = body " " $0 }
