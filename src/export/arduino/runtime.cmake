embed_runtime(arduino AVR avr PRODUCTS master.hex slave.hex
              ARRAYS arduino_master_hex arduino_slave_hex)
