-- KEYS: rooms. ARGV: names of fields. Returns those fields of each room.
local rows = {}
for i, room in ipairs(KEYS) do
  local row = redis.pcall('HMGET', room, unpack(ARGV))
  rows[i] = row.err and {} or row
end
return rows
