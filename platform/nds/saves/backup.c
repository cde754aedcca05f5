// Writes saves to the medium in the background, a page at a time, and reads each page back. Only
// the pages that have changed are written, and the slot's checksum tells whether they all have
// been. The slot that holds the medium's newest whole save is not touched until the other holds a
// newer one, however many saves the game makes meanwhile. So a power cut, or a medium that stops
// working, always leaves one whole save.
#include "platform/nds/saves/backup.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/play/play.h"

enum {
    BLANK = 0xFF,
    NO_PAGE = MEDIUM_MAX_PAGES,
    BYTES_PER_FRAME = 128, // or one page, if that is more
    MAX_ATTEMPTS = 3,
    MAX_BUSY_FRAMES = 60,
    MAX_BUSY_POLLS = 500,     // over 25 ms
    MAX_READ_AHEAD = 2 << 10, // of each slot
};

typedef enum {
    PAGE_UNREAD,
    PAGE_SAME,
    PAGE_CHANGED,
} PageState;

static uint32_t other_slot(uint32_t slot) {
    return SLOT_COUNT - 1 - slot;
}

static uint32_t medium_slot_bytes(const Backup *backup) {
    return backup->medium.size / SLOT_COUNT;
}

// Where a page of the copy belongs on the medium.
static uint32_t medium_offset(const Backup *backup, uint32_t page) {
    const uint32_t offset = page * backup->medium.page_bytes;
    const uint32_t slot_start = offset / backup->slot_bytes * medium_slot_bytes(backup);
    return (slot_start + offset % backup->slot_bytes) % backup->medium.size;
}

static uint8_t *page_in_copy(const Backup *backup, uint32_t page) {
    return backup->copy + page * backup->medium.page_bytes;
}

// ---- The copy ----

static bool wait_for_medium(const Medium *medium) {
    MediumState state = MEDIUM_BUSY;
    for (uint32_t poll = 0; poll < MAX_BUSY_POLLS && state == MEDIUM_BUSY; poll++) {
        state = medium->state(medium->context);
    }
    return state == MEDIUM_READY;
}

// A page that cannot be read may be part of the newest save. The game then does not know which slot
// is safe to write, so nothing more is written.
static void load_page(Backup *backup, uint32_t page) {
    const Medium *medium = &backup->medium;
    uint8_t *bytes = page_in_copy(backup, page);
    backup->page_states[page] = PAGE_SAME;
    for (uint32_t attempt = 0; attempt < MAX_ATTEMPTS && !backup->is_lost; attempt++) {
        if ((backup->sent_page == NO_PAGE || wait_for_medium(medium)) &&
            medium->read(medium->context, medium_offset(backup, page), bytes)) {
            return;
        }
    }
    backup->is_lost = true;
    memset(bytes, BLANK, medium->page_bytes);
}

static void load(Backup *backup, uint32_t offset, uint32_t count) {
    const uint32_t page_bytes = backup->medium.page_bytes;
    for (uint32_t page = offset >> backup->page_shift; page * page_bytes < offset + count; page++) {
        if (backup->page_states[page] == PAGE_UNREAD) {
            load_page(backup, page);
        }
    }
}

static void read_copy(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    Backup *backup = context;
    load(backup, offset, count);
    memcpy(bytes, backup->copy + offset, count);
}

static void write_copy(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    Backup *backup = context;
    const uint32_t slot = offset >= backup->slot_bytes;
    if (!backup->is_changed[0] && !backup->is_changed[1]) {
        backup->target = slot;
    }
    backup->is_changed[slot] = true;
    backup->is_writing = true;
    load(backup, offset, count);
    for (; count > 0; count--, offset++, bytes++) {
        if (backup->copy[offset] != *bytes) {
            backup->copy[offset] = *bytes;
            backup->page_states[offset >> backup->page_shift] = PAGE_CHANGED;
        }
    }
}

static Storage storage_of(Backup *backup, uint32_t slot_bytes) {
    backup->slot_bytes = slot_bytes;
    memset(backup->page_states, PAGE_UNREAD, sizeof backup->page_states);
    return (Storage){backup, SLOT_COUNT * slot_bytes, read_copy, write_copy};
}

// The size of the record in a slot of the copy, with its header; or 0 if it has none.
static uint32_t record_bytes(Backup *backup, uint32_t slot) {
    uint8_t header[SLOT_HEADER_BYTES];
    read_copy(backup, slot * backup->slot_bytes, header, sizeof header);
    return slots_record_bytes(header);
}

// The first release took every EEPROM for one of 64 KB. On a smaller one, both of its slots began
// at address 0, and its save may run on into what is now the second slot. Such a save is read
// through a copy whose slots are each as large as the chip.
static bool has_overlong_save(Backup *backup, const Pack *pack) {
    if (backup->medium.size >= NDS_EEPROM_SIZE) {
        return false;
    }
    SaveSlots slots;
    slots_open(&slots, storage_of(backup, backup->medium.size), pack->game_id);
    return SLOT_HEADER_BYTES + slots.length > medium_slot_bytes(backup);
}

Storage backup_open(Backup *backup, Medium medium, uint8_t *copy, const Pack *pack) {
    memset(backup, 0, sizeof *backup);
    backup->copy = copy;
    backup->sent_page = NO_PAGE;
    backup->is_lost = medium.size == 0;
    backup->medium = backup->is_lost
                         ? (Medium){.size = NDS_MAX_SAVE_SIZE, .page_bytes = MEDIUM_MAX_PAGE_BYTES}
                         : medium;
    backup->page_shift = (uint32_t)__builtin_ctz(backup->medium.page_bytes);
    const Storage storage = storage_of(
        backup, has_overlong_save(backup, pack) ? medium.size : medium_slot_bytes(backup));
    // Reading ahead keeps the wait for the medium out of the first turns that save.
    const uint32_t usual_bytes = min_u32(play_storage_needed(pack), storage.size) / SLOT_COUNT;
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        load(backup, slot * backup->slot_bytes, min_u32(usual_bytes, MAX_READ_AHEAD));
    }
    return storage;
}

// ---- Writing to the medium ----

// Writing starts again with the game's next save, and goes to the same slot.
static void give_up(Backup *backup) {
    backup->has_failed = true;
    backup->is_writing = false;
    backup->busy_frames = 0;
}

static void repeat_newest_save(SaveSlots *slots) {
    const bool is_full = slots->is_full;
    SaveStream in = slots_read(slots);
    SaveStream out = slots_begin(slots);
    for (uint32_t word = stream_get(&in); !in.failed; word = stream_get(&in)) {
        stream_put(&out, word);
    }
    slots_commit(slots, out);
    slots->is_full = is_full;
}

// Returns the size of the record that is to be written from the target slot, or 0 for none.
static uint32_t prepare_target(Backup *backup, SaveSlots *slots) {
    const uint32_t room = medium_slot_bytes(backup);
    const uint32_t size = record_bytes(backup, backup->target);
    if (size > 0 && size <= room) {
        return size;
    }
    // The last save to the target did not fit. The one before it may not have reached the medium
    // either, and cannot go there from the other slot.
    const uint32_t other = other_slot(backup->target);
    if (slots->newest == other && backup->is_changed[other] &&
        record_bytes(backup, other) <= room) {
        repeat_newest_save(slots);
        return record_bytes(backup, backup->target);
    }
    return 0;
}

// The header changes with every save, so pages are taken from the end and it is written once.
static uint32_t last_changed_page(const Backup *backup, uint32_t size) {
    const uint32_t start = backup->target * backup->slot_bytes;
    const uint32_t first = start >> backup->page_shift;
    for (uint32_t end = ((start + size - 1) >> backup->page_shift) + 1; end > first; end--) {
        if (backup->page_states[end - 1] == PAGE_CHANGED) {
            return end - 1;
        }
    }
    return NO_PAGE;
}

static void finish_target(Backup *backup, const SaveSlots *slots) {
    backup->is_changed[backup->target] = false;
    backup->has_failed = false;
    if (slots->newest == backup->target) {
        backup->is_changed[other_slot(backup->target)] = false;
        backup->is_writing = false;
    }
    backup->target = other_slot(backup->target);
}

static bool is_ready(Backup *backup) {
    const MediumState state = backup->medium.state(backup->medium.context);
    backup->is_lost = state == MEDIUM_REPLACED;
    backup->busy_frames = state == MEDIUM_BUSY ? backup->busy_frames + 1 : 0;
    if (backup->busy_frames == MAX_BUSY_FRAMES) {
        give_up(backup);
    }
    return state == MEDIUM_READY;
}

// A page that the game has changed again since it was written does not match either, but that is no
// fault of the medium's. So the comparison is with the bytes that were sent.
static void read_back(Backup *backup) {
    const Medium *medium = &backup->medium;
    const uint32_t page = backup->sent_page;
    uint8_t found[MEDIUM_MAX_PAGE_BYTES];
    backup->sent_page = NO_PAGE;
    if (medium->read(medium->context, medium_offset(backup, page), found) &&
        memcmp(found, backup->sent, medium->page_bytes) == 0) {
        backup->failures = 0;
        return;
    }
    backup->page_states[page] = PAGE_CHANGED;
    if (++backup->failures == MAX_ATTEMPTS) {
        backup->failures = 0;
        give_up(backup);
    }
}

static void send_page(Backup *backup, uint32_t page) {
    const Medium *medium = &backup->medium;
    memcpy(backup->sent, page_in_copy(backup, page), medium->page_bytes);
    backup->sent_page = page;
    backup->page_states[page] = PAGE_SAME;
    medium->write(medium->context, medium_offset(backup, page), backup->sent);
}

void backup_step(Backup *backup, SaveSlots *slots) {
    for (uint32_t sent = 0; backup_is_writing(backup) && is_ready(backup);) {
        if (backup->sent_page != NO_PAGE) {
            read_back(backup);
        }
        const uint32_t size = backup->is_writing ? prepare_target(backup, slots) : 0;
        const uint32_t page = size > 0 ? last_changed_page(backup, size) : NO_PAGE;
        if (size == 0) {
            give_up(backup);
        } else if (page == NO_PAGE) {
            finish_target(backup, slots);
        } else if (sent < BYTES_PER_FRAME) {
            send_page(backup, page);
            sent += backup->medium.page_bytes;
        } else {
            return;
        }
    }
}

bool backup_is_writing(const Backup *backup) {
    return backup->is_writing && !backup->is_lost;
}

bool backup_cannot_save(const Backup *backup, const SaveSlots *slots) {
    return backup->is_lost || backup->has_failed || slots->is_full;
}
