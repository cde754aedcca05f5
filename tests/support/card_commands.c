#include "tests/support/card_commands.h"

#include <spawn.h>
#include <sys/wait.h>

#include "tests/support/command.h"

extern char **environ;

// mtools goes on from the cluster that FAT32 says was last taken, so `clutter` has it forget that.
static const char FUNCTIONS[] =
    "set -e; PATH=$PATH:/usr/sbin:/sbin; cd \"$0\"; exec >/dev/null\n"
    "export LC_ALL=C.UTF-8; touch card.at; at=$(cat card.at)\n"
    "blank() { rm -f card; truncate -s $1 card; at=$2; echo $at > card.at; }\n"
    "whole() { blank $1 0; shift; mkfs.fat \"$@\" card 2>&1; }\n"
    "parted() { blank $1 8192; echo $at | sfdisk -q --no-tell-kernel -X $2 card\n"
    "  shift 2; mkfs.fat --offset $at \"$@\" card 2>&1; }\n"
    "on() { tool=$1; shift; $tool -i card@@$((at * 512)) \"$@\"; }\n"
    "check() { dd if=card of=volume bs=64K skip=$((at / 128)) conv=sparse 2>&1\n"
    "  fsck.fat -n volume; rm volume; }\n"
    "clutter() { mkdir -p junk\n"
    "  for i in $(seq 10 69); do printf %1500s > \"junk/World.dat of day $i\"; done\n"
    "  on mcopy junk/* ::; printf x > junk/WORLD.DAT; on mcopy junk/WORLD.DAT ::\n"
    "  rm junk/WORLD.DAT; on mdel ::WORLD.DAT '::*day ?[02468]'\n"
    "  on mcopy -o junk/*0 ::; on minfo :: | grep -q infoSector || return 0\n"
    "  printf '\\2\\0\\0\\0' | dd of=card bs=1 seek=$((at * 512 + 1004)) conv=notrunc 2>&1; }\n";

void run_card_commands(const char *commands) {
    const char *arguments[] = {"sh", "-c", arena_format(test_arena(), "%s%s", FUNCTIONS, commands),
                               scratch_path(""), NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, (char **)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0) {
        fail_msg("failed on the card: %s", commands);
    }
}
