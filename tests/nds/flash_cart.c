#include "tests/nds/flash_cart.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    // In a ROM's header.
    ARM9_OFFSET_FIELD = 0x20,
    ARM9_SIZE_FIELD = 0x2C,

    // In a driver's header.
    SIGNATURE_BYTES = 12,
    SIZE_FIELD = 0x0D,
    ROOM_FIELD = 0x0F,
    START_FIELD = 0x40,
    TABLE_FIELD = 0x50,
    VARIABLES_FIELD = 0x58,
    KIND_FIELD = 0x60,
    FUNCTIONS_FIELD = 0x68,
    HEADER_END = 0x80,

    MAIN_RAM_BYTES = 4 << 20,
    UNCACHED_MIRROR = 0x02400000,
    ARGV_ADDRESS = 0x02FFFE70,
    ARGV_MAGIC = 0x5F617267,
    SLOTS_GIVEN_TO_ARM7 = 1 << 7 | 1 << 11,
    SECTOR_BYTES = 512,
    MAX_BOOT_FRAMES = 600,
    QUIET_FRAMES = 10,
};

typedef struct {
    enum {
        REQUEST_NONE,
        REQUEST_START,
        REQUEST_READ,
        REQUEST_WRITE
    } kind;
    uint32_t sector;
    uint32_t count;
    uint32_t buffer;
    uint32_t exmemcnt;
    uint32_t result;
} Request;

static uint32_t *word_at(uint8_t *bytes, uint32_t offset) {
    return (uint32_t *)(bytes + offset);
}

// ---- The loader ----

// Loaders look at each word of the program, and some patch every stub that they find.
static uint8_t *find_stub(uint8_t *program, uint32_t size, const void *driver) {
    uint8_t *stub = NULL;
    for (uint32_t at = 0; at + SIGNATURE_BYTES <= size; at += sizeof(uint32_t)) {
        if (memcmp(program + at, driver, SIGNATURE_BYTES) == 0) {
            assert_null(stub);
            stub = program + at;
        }
    }
    assert_non_null(stub);
    return stub;
}

// Returns the address of the driver's variables.
static uint32_t patch_driver(uint8_t *program, uint32_t size) {
    size_t driver_size = 0;
    const char *driver = read_file(DLDI_DRIVER, &driver_size);
    uint8_t *stub = find_stub(program, size, driver);
    assert_memory_equal(stub + KIND_FIELD, "DLDI", 4);
    assert_true(driver[SIZE_FIELD] <= stub[ROOM_FIELD]);
    const uint32_t address = *word_at(stub, START_FIELD);
    assert_int_equal(address, NDS_ARM9_ADDRESS + (stub - program));
    memcpy(stub, driver, driver_size);
    const uint32_t shift = address - *word_at(stub, START_FIELD);
    for (uint32_t at = START_FIELD; at < HEADER_END; at += sizeof(uint32_t)) {
        *word_at(stub, at) += at < KIND_FIELD || at >= FUNCTIONS_FIELD ? shift : 0;
    }
    const uint32_t *table = word_at(stub, TABLE_FIELD);
    for (uint32_t at = table[0]; at < table[1]; at += sizeof(uint32_t)) {
        *word_at(stub, at - address) += shift;
    }
    const uint32_t *variables = word_at(stub, VARIABLES_FIELD);
    memset(stub + (variables[0] - address), 0, variables[1] - variables[0]);
    return variables[0];
}

static void *in_ram(FlashCart *cart, uint32_t address) {
    return emulator_main_ram(cart->session.emulator) + address % MAIN_RAM_BYTES;
}

static void pass_path(FlashCart *cart, const char *path, uint32_t program_size) {
    const uint32_t header[] = {ARGV_MAGIC, NDS_ARM9_ADDRESS + program_size, (uint32_t)strlen(path)};
    memcpy(in_ram(cart, ARGV_ADDRESS), header, sizeof header);
    memcpy(in_ram(cart, header[1]), path, strlen(path) + 1);
}

// ---- The cart ----

// The cart moves bytes as DMA would, so they must be in main RAM and not in the processor's cache.
static bool transfer(FlashCart *cart, const Request *request) {
    assert_int_equal(request->count, 1);
    assert_in_range(request->buffer, UNCACHED_MIRROR, UNCACHED_MIRROR + MAIN_RAM_BYTES);
    assert_int_equal(request->buffer % sizeof(uint32_t), 0);
    uint8_t *bytes = in_ram(cart, request->buffer);
    const off_t offset = (off_t)request->sector * SECTOR_BYTES;
    const int card = open(scratch_path("card"), O_RDWR);
    const ssize_t size = request->kind == REQUEST_READ ? pread(card, bytes, SECTOR_BYTES, offset)
                         : cart->ignores_writes        ? SECTOR_BYTES
                                                       : pwrite(card, bytes, SECTOR_BYTES, offset);
    close(card);
    return size == SECTOR_BYTES;
}

// Returns whether there was a request.
static bool answer(FlashCart *cart) {
    Request *request = in_ram(cart, cart->request_address);
    if (request->kind == REQUEST_NONE) {
        return false;
    }
    assert_int_equal(request->exmemcnt & SLOTS_GIVEN_TO_ARM7, 0);
    if (request->kind == REQUEST_WRITE && cart->writes_until_cut == 0) {
        memset((uint8_t *)in_ram(cart, request->buffer) + SECTOR_BYTES / 4, '?', SECTOR_BYTES / 2);
        return transfer(cart, request);
    }
    if (request->kind == REQUEST_WRITE) {
        cart->writes_until_cut--;
        LIST_PUSH(test_arena(), &cart->written, request->sector);
    }
    request->result = request->kind == REQUEST_START || transfer(cart, request);
    request->kind = REQUEST_NONE;
    return true;
}

void flash_cart_run(FlashCart *cart, uint32_t keys, uint32_t frames) {
    for (; frames > 0; frames--, keys = 0) {
        session_frame(&cart->session, keys);
        answer(cart);
    }
}

// The program is loaded from a copy at the ROM's end, and its usual place is cleared. So whatever
// is read from the card in slot 1 is not this game.
FlashCart *flash_cart_start(const char *rom, const char *argv) {
    size_t size = 0;
    uint8_t *original = (uint8_t *)read_file(rom, &size);
    const uint32_t program_size = *word_at(original, ARM9_SIZE_FIELD);
    Buffer bytes = {0};
    buffer_append(&bytes, original, size, 1);
    memset(bytes.bytes + NDS_ARM9_OFFSET, 0, program_size);
    const uint32_t offset =
        buffer_append(&bytes, original + NDS_ARM9_OFFSET, program_size, NDS_PROGRAM_ALIGNMENT);
    *word_at(bytes.bytes, ARM9_OFFSET_FIELD) = offset;

    FlashCart *cart = ARENA_NEW(test_arena(), FlashCart, 1);
    cart->writes_until_cut = UINT32_MAX;
    cart->request_address = patch_driver(bytes.bytes + offset, program_size);
    cart->session =
        (Session){.game = rom, .emulator = emulator_open(bytes.bytes, bytes.size, false)};
    buffer_free(&bytes);
    if (argv) {
        pass_path(cart, argv, program_size);
    }
    for (uint32_t frame = 0, quiet = 0; quiet < QUIET_FRAMES; frame++) {
        assert_true(frame < MAX_BOOT_FRAMES);
        session_frame(&cart->session, 0);
        quiet = answer(cart) ? 0 : quiet + 1;
    }
    return cart;
}
