-- KEYS: a string. ARGV: what it must hold ('' for nothing), its new value, any options of SET.
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], unpack(ARGV, 2))
return 1
