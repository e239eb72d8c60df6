-- Puts a whole room in place. KEYS: the room, its log, and the new log as staged.
-- ARGV: 1 to replace a room that exists, seconds to live, the new log's length, then the fields.
if ARGV[1] ~= '1' and redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('UNLINK', KEYS[3])
  return 0
end
if redis.call('XLEN', KEYS[3]) ~= tonumber(ARGV[3]) then
  return redis.error_reply('ERR part of the log was lost on its way in')
end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('HSET', KEYS[1], unpack(ARGV, 4))
redis.call('EXPIRE', KEYS[1], ARGV[2])
if ARGV[3] ~= '0' then
  redis.call('RENAME', KEYS[3], KEYS[2])
  redis.call('EXPIRE', KEYS[2], ARGV[2])
end
return 1
